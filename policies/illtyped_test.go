package policies_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/loader/manifest"
	"github.com/kdrift/kdrift-lint/policies"
)

var scalar = regexp.MustCompile(`:"[^"]*"|:\{[^{}]*\}|:\[[^\[\]]*\]`)

// FuzzManifests checks that no manifest, however ill-typed, makes a built-in policy fail: that would
// end the whole run. Its seeds are the failing fixtures, each with one value of the wrong type.
func FuzzManifests(f *testing.F) {
	for _, name := range []string{
		"missing-config/renamed-key/all.yaml", "webhook-service/moved-service/all.yaml",
		"controller-staleness/gate-too-early/pod.yaml", "controller-staleness/invented-metric/rule.yaml",
	} {
		fixture, err := fs.ReadFile(os.DirFS("../testdata/manifests"), name)
		if err != nil {
			f.Fatal(err)
		}
		var documents []string
		for _, object := range sourceOf(f, string(fixture)).Objects {
			documents = append(documents, string(object.Get().JSON()))
		}
		all := strings.Join(documents, "\n")
		for _, span := range scalar.FindAllStringIndex(all, -1) {
			for _, wrong := range []string{":null", ":1.5", ":[1]", `:{"a":[]}`} {
				f.Add([]byte(all[:span[0]] + wrong + all[span[1]:]))
			}
		}
	}
	engine, err := policies.New(nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, documents []byte) {
		first, second := &manifest.Source{Path: "a"}, &manifest.Source{Path: "b"}
		for line := range bytes.Lines(documents) {
			if object, err := manifest.NewObject(line); err == nil && json.Valid(line) {
				first.Objects = append(first.Objects, object)
			}
		}
		second.Objects = first.Objects
		if _, err := engine.Run(t.Context(), passOf(first, second)); err != nil {
			t.Error(err)
		}
	})
}
