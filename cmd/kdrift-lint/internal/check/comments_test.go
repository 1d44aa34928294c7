package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestCommentsIn(t *testing.T) {
	for text, want := range map[string][]string{
		"a: b # kdrift:ignore r -- why\nc: d\n":                  {"r line 1"},
		"# kdrift:ignore r, s -- why\n\n# more\nc: d\ne: f\n":    {"r line 4", "s line 4"},
		"{{- /* kdrift:ignore r -- why */}}\r\nc: d\r\n":         {"r line 2"},
		"c: d # kdrift:ignore r until 2027-03-01 -- why\n":       {"r line 1 until 2027-03-01"},
		"c: d # kdrift:ignore r\n":                               {"r line 1 gives no reason"},
		"c: d # kdrift:ignore -- why\n":                          {" line 1 cannot be read"},
		"note: say kdrift:ignore r -- why\nc: a#kdrift:ignore\n": nil,
	} {
		var got []string
		for _, entry := range commentsIn("f", text) {
			line := fmt.Sprintf("%s line %d %s", entry.Rule, entry.line, entry.flaw)
			if !entry.Until.IsZero() {
				line += "until " + entry.Until.Format(time.DateOnly)
			}
			got = append(got, strings.TrimRight(line, " "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzComments(f *testing.F) {
	f.Add("# kdrift:ignore a,b until=2027-01-01 -- why\nc: d # kdrift:ignore\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, entry := range commentsIn("f", text) {
			if entry.line < entry.At.Line || entry.flaw == "" && (entry.Rule == "" || !strings.Contains(text, " --")) {
				t.Errorf("got %+v", entry)
			}
		}
	})
}
