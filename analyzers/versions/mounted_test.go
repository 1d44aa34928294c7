package versions

import (
	"strings"
	"testing"
)

// files holds what is found in each text. A question mark follows an option.
var files = map[string]string{
	"value: acme/a:1.0\noptions:\n  - 'acme/a:1.1'\n":             "acme/a:1.0 acme/a:1.1?",
	`{"image" : "r.io:5000/a:v1.0", "more": ["acme/b:2.0"]}`:      "r.io:5000/a:v1.0 acme/b:2.0?",
	"image=acme/a:1.0 # was acme/a:0.9\r\n":                       "acme/a:1.0",
	"- image: acme/a:1.0\n- image: acme/a:2.0\n":                  "acme/a:1.0? acme/a:2.0?",
	"url: http://host/a:1.0\nproto: HTTP/1.1\nat: host/path:8080": "",
	"note: we once ran acme/a:1.0\nimage: {{ .Repo }}/a:1.0":      "",
}

func TestMentionsIn(t *testing.T) {
	for text, want := range files {
		var got []string
		for _, found := range mentionsIn(text) {
			got = append(got, found.image.String()+map[bool]string{true: "?"}[found.option])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzMentionsIn(f *testing.F) {
	for text := range files {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range mentionsIn(text) {
			if !strings.Contains(text, found.image.String()) {
				t.Errorf("%q is not in the text", found.image)
			}
		}
	})
}
