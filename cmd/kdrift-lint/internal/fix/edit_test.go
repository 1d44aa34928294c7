package fix

import (
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

func TestEdit(t *testing.T) {
	// In each text, ^ marks the location.
	for _, c := range []struct{ text, old, key, value, want string }{
		{"namespace: ^old # why\r\n", "old", "", "new", "namespace: new # why\r\n"},
		{"- {name: é, namespace: ^'old'}\n", "old", "", "new", "- {name: é, namespace: 'new'}\n"},
		{"namespace: ^old", "old", "", "2024", `namespace: "2024"`},
		{"namespace: ^old\n", "old", "", "no", "namespace: \"no\"\n"},
		{"namespace: ^\"\"\n", "", "", "new", "namespace: \"new\"\n"},
		{"  - name: ^api # why\r\n    kind: x\r\n", "api", "namespace", "new", "  - name: api # why\r\n    namespace: new\r\n    kind: x\r\n"},
		{"- {name: ^api}\n", "api", "namespace", "new", "- {name: api, namespace: new}\n"},
		{"  \"name\": ^\"api\"\n", "api", "namespace", "new", "  \"name\": \"api\", \"namespace\": \"new\"\n"},
		{"  name: ^{{ .Name }}\n", "api", "namespace", "new", "  name: {{ .Name }}\n  namespace: new\n"},
		{"namespace: ^older\n", "old", "", "new", ""},
		{"namespace: ^&shared old\n", "old", "", "new", ""},
		{"namespace: ^{{ .Values.ns }}\n", "old", "", "new", ""},
	} {
		before, after, _ := strings.Cut(c.text, "^")
		e := edit{at: manifest.Location{Line: 1, Column: len([]rune(before)) + 1}, old: c.old, key: c.key, value: c.value}
		if got, err := e.apply(before + after); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}
