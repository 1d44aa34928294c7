package rbac

import (
	"bytes"
	_ "embed"
	"sync"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

//go:generate go run bootstrap_generate.go

// bootstrapLines holds a comment that names the API server's version, and then an object a line.
//
//go:embed bootstrap.jsonl
var bootstrapLines []byte

// bootstrap returns the roles and bindings that every cluster starts with. They have no Source.
var bootstrap = sync.OnceValue(func() []*manifest.Object {
	var objects []*manifest.Object
	for line := range bytes.Lines(bootstrapLines) {
		if line[0] == '#' {
			continue
		}
		object, err := manifest.NewObject(line)
		if err != nil {
			panic("bootstrap.jsonl is damaged: " + err.Error())
		}
		object.APIVersion = "rbac.authorization.k8s.io/v1"
		objects = append(objects, object)
	}
	return objects
})
