package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// edit changes one line of a file.
type edit struct {
	at manifest.Location
	// old is the scalar that stands at the location.
	old, value string
	// key is set where the field is absent. It is then added after old, which is its sibling's value.
	key string
}

// apply returns the text with the edit made, and everything else as it was.
func (e edit) apply(text string) (string, error) {
	lines := strings.SplitAfter(text, "\n")
	if e.at.Line < 1 || e.at.Line > len(lines) {
		return "", errors.New("its line is not known")
	}
	line := []rune(lines[e.at.Line-1])
	if e.at.Column < 1 || e.at.Column > len(line) {
		return "", errors.New("its column is not known")
	}
	before, rest := string(line[:e.at.Column-1]), string(line[e.at.Column-1:])
	quote := ""
	if rest[0] == '"' || rest[0] == '\'' {
		quote = rest[:1]
	}
	after, found := strings.CutPrefix(rest, quote+e.old+quote)
	if e.key != "" && strings.HasPrefix(rest, "{{") {
		after, found = rest[len(strings.TrimRight(rest, "\r\n")):], true
	}
	if !found || e.old == "" && quote == "" || after != "" && !strings.ContainsAny(after[:1], " \t\r\n,]}") {
		return "", errors.New("the value is not written out there")
	}
	if e.key == "" {
		lines[e.at.Line-1] = before + e.scalar(quote) + after
	} else {
		lines[e.at.Line-1] = e.insert(before, strings.TrimSuffix(rest, after), after, strings.Contains(text, "\r\n"))
	}
	return strings.Join(lines, ""), nil
}

// scalar writes the value in the old one's quotes, and in quotes anyway where it would not read as a string.
func (e edit) scalar(quote string) string {
	if quote == "" && !strings.HasPrefix(e.value, "{{") && !isString(e.value) {
		quote = `"`
	}
	return quote + e.value + quote
}

func isString(plain string) bool {
	encoded, err := yaml.YAMLToJSON([]byte(plain))
	return err == nil && string(encoded) == `"`+plain+`"`
}

func (e edit) insert(before, sibling, after string, crlf bool) string {
	key, value := e.key, e.scalar("")
	if strings.HasSuffix(strings.TrimRight(before, ": "), `"`) {
		key, value = `"`+key+`"`, e.scalar(`"`) // JSON
	}
	if next := strings.TrimSpace(after); strings.ContainsAny(before, `{"`) || strings.HasPrefix(next, ",") || strings.HasPrefix(next, "}") {
		return fmt.Sprintf("%s%s, %s: %s%s", before, sibling, key, value, after)
	}
	end := "\n"
	if crlf {
		end = "\r\n"
	}
	indent := strings.Repeat(" ", len(before)-len(strings.TrimLeft(before, " -")))
	added := indent + key + ": " + value
	if strings.HasSuffix(after, "\n") {
		return before + sibling + after + added + end
	}
	return before + sibling + after + end + added
}

// applyAll makes the edits of one file from its end to its start, so that none moves another.
func applyAll(text string, edits []edit) (string, error) {
	edits = slices.SortedFunc(slices.Values(edits), func(a, b edit) int {
		if a.at.Line != b.at.Line {
			return b.at.Line - a.at.Line
		}
		return b.at.Column - a.at.Column
	})
	var err error
	for _, e := range edits {
		if text, err = e.apply(text); err != nil {
			return "", err
		}
	}
	return text, nil
}
