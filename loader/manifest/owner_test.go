package manifest

import (
	"fmt"
	"slices"
	"testing"
)

func TestRepeats(t *testing.T) {
	source := &Source{Namespace: "shop"}
	for _, o := range [][4]string{
		{"Deployment", "web"}, {"ReplicaSet", "web-old", "Deployment", "web"}, {"Pod", "web-5d-a", "ReplicaSet", "web-5d"},
		{"StatefulSet", "db", "Database", "main"}, {"Pod", "db-0", "StatefulSet", "db"}, {"Pod", "api-5d-a", "ReplicaSet", "api-5d"},
	} {
		version, spec := "apps/v1", `{"template": {"spec": {"containers": []}}}`
		if o[0] == "Pod" {
			version, spec = "v1", "{}"
		}
		object, err := NewObject(fmt.Appendf(nil, `{"apiVersion": %q, "kind": %q, "spec": %s, "metadata": {"name": %q,
			"labels": {"pod-template-hash": "5d"}, "ownerReferences": [{"apiVersion": "apps/v1", "kind": %q, "name": %q, "controller": %t}]}}`,
			version, o[0], spec, o[1], o[2], o[3], o[2] != ""))
		if err != nil {
			t.Fatal(err)
		}
		source.Objects = append(source.Objects, object)
	}
	env := NewEnvironment("dump", []*Source{source}, nil)
	var kept []string
	for _, workload := range env.Workloads {
		if !env.Repeats(workload) {
			kept = append(kept, workload.Name)
		}
	}
	if want := []string{"web", "db", "api-5d-a"}; !slices.Equal(kept, want) {
		t.Errorf("got %q, want %q", kept, want)
	}
}
