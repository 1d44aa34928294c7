package loader_test

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/kdrift/kdrift-lint/loader"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// isData picks out a generator's files, which go into the object byte for byte.
func isData(b []byte) bool {
	return bytes.HasPrefix(b, []byte("REGION")) || bytes.HasPrefix(b, []byte("image:\n"))
}

var asSaved = map[string]func([]byte) []byte{
	"as is": asIs,
	"CRLF":  func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n")) },
	"CR": func(b []byte) []byte {
		if isData(b) || bytes.Contains(b, []byte("{{")) {
			return b
		}
		return bytes.ReplaceAll(b, []byte("\n"), []byte("\r"))
	},
	"BOM": func(b []byte) []byte { return append([]byte("\xef\xbb\xbf"), b...) },
	"UTF-16": func(b []byte) []byte {
		if isData(b) {
			return b
		}
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(b)
		return encoded
	},
}

// An archive's comment has a line for each question: KIND/NAME PATH => FILE:LINE TEXT, where TEXT is what stands at
// the column. A ~ before the file says that the line is not exact.
var question = regexp.MustCompile(`(?m)^(\w+)/(\S+) (\S+) => (~?)(\S+) (.*)$`)

func TestLocate(t *testing.T) {
	archives, err := filepath.Glob("testdata/lines/*.txtar")
	must(t, err)
	for _, name := range archives {
		for form, save := range asSaved {
			t.Run(filepath.Base(name)+"/"+form, func(t *testing.T) {
				t.Parallel()
				archive, err := txtar.ParseFile(name)
				must(t, err)
				snapshot := load(t, unpack(t, archive, save), loader.View{Only: []string{"prod"}})
				questions := question.FindAllStringSubmatch(string(archive.Comment), -1)
				if len(questions) == 0 || len(snapshot.Environments) != 1 {
					t.Fatalf("%d questions, and the environments %v", len(questions), snapshot.Names)
				}
				var places []loader.Place
				for _, q := range questions {
					places = append(places, loader.Place{Field: fieldIn(t, snapshot.Environments[0], q[1], q[2], q[3])})
				}
				for i, at := range snapshot.Locate(t.Context(), places) {
					q, text := questions[i], at.Text[min(len(at.Text), max(at.Column-1, 0)):]
					if at.String() != q[5] || at.Exact != (q[4] == "") || !strings.HasPrefix(text, q[6]) {
						t.Errorf("%s\ngot %s %s (exact: %t)", q[0], at, text, at.Exact)
					}
				}
			})
		}
	}
}

func fieldIn(t *testing.T, env *manifest.Environment, kind, name, field string) manifest.Field {
	t.Helper()
	path, err := manifest.ParsePath(strings.Replace(field, "POD", "spec.template.spec", 1))
	must(t, err)
	i := slices.IndexFunc(env.Objects, func(o *manifest.Object) bool { return o.Kind == kind && strings.HasPrefix(o.Name, name) })
	if i < 0 {
		t.Fatalf("no %s/%s among %v", kind, name, env.Objects)
	}
	return env.Objects[i].Get(path...)
}

func TestHistory(t *testing.T) {
	for archive, want := range map[string][]string{
		"overlays.txtar": {"example.com/api:dev 1", "example.com/api:1.0.0 1", "example.com/api:1.2.0 0"},
		"chart.txtar":    {"example.com/api:1.4.0 1", "example.com/api:1.1 0"},
	} {
		parsed, err := txtar.ParseFile("testdata/lines/" + archive)
		must(t, err)
		env := load(t, unpack(t, parsed, asIs), loader.View{Only: []string{"prod"}}).Environments[0]
		var got []string
		for _, container := range env.Workloads[0].Containers {
			if container.Name != "api" {
				continue
			}
			for _, write := range container.Object.Origin.History[container.Get("image").Path.String()] {
				got = append(got, write.Value+" "+string(rune('0'+write.Depth)))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", archive, got, want)
		}
	}
}
