// Package manifesttest makes objects for tests that need no loader.
package manifesttest

import (
	"sigs.k8s.io/yaml"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// T is what a plain test and a property test have in common.
type T interface {
	Helper()
	Fatal(args ...any)
}

// Objects reads one object from each YAML document.
func Objects(t T, documents ...string) []*manifest.Object {
	t.Helper()
	var objects []*manifest.Object
	for _, document := range documents {
		data, err := yaml.YAMLToJSON([]byte(document))
		if err != nil {
			t.Fatal(err)
		}
		object, err := manifest.NewObject(data)
		if err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
	return objects
}
