package kustomize

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/kdrift/kdrift-lint/internal/yamlfile"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
)

// generateKustomization makes the kustomization that Flux gives a directory without one: it lists the
// manifests at any depth, and a directory that has its own kustomization as a whole.
func (p *plan) generateKustomization(dir string) (*yamlfile.File, string, error) {
	resources := []string{}
	err := p.tree.Walk(dir, ".sourceignore", func(name string, kind tree.Kind) bool {
		listed := kind == tree.Dir && FileIn(p.tree, name) != ""
		if kind == tree.File && tree.IsYAML(name) {
			// A file that cannot be read is listed, so that the build says why.
			file, err := p.tree.ReadYAML(name)
			listed = err != nil || file.MayHoldObjects()
		}
		if listed {
			resources = append(resources, "./"+strings.TrimPrefix(name, dir+"/"))
		}
		return !listed && path.Base(name) != ".github"
	})
	if err != nil {
		return nil, "", err
	}
	content, err := json.Marshal(map[string][]string{"resources": resources})
	return yamlfile.New(p.tree.Name(dir), true, content), path.Join(dir, "kustomization.yaml"), err
}
