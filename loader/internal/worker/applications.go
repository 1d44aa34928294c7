package worker

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/kdrift/kdrift-lint/internal/yamlfile"
	"github.com/kdrift/kdrift-lint/loader/internal/appset"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// expandSet renders an ApplicationSet to its Applications.
func expandSet(t *tree.Tree, spec job.Spec) job.Result {
	set := job.Object{Body: []byte(spec.Inline.Content)}.Parse()
	inputs := appset.Inputs{Repository: func(url, revision string) (fs.FS, error) {
		dir := t.LocateGit(url, appset.GitVersion(revision), generatedPath(set))
		_, _, err := t.Stat(dir)
		return t.FS(dir), err
	}}
	for _, cluster := range spec.Clusters {
		inputs.Clusters = append(inputs.Clusters, appset.Cluster(cluster))
	}
	expanded, err := appset.Expand(set, inputs)
	var result job.Result
	result.Fail(err)
	for _, name := range expanded.Unsupported {
		reason := fmt.Sprintf("its %s generator does not resolve offline", name)
		if name == "clusters" {
			reason = "its clusters generator selects no cluster that the repository or cluster: in .kdrift.yaml describes"
		}
		result.Problems = append(result.Problems, job.Problem{Reason: reason, Remote: true})
	}
	for _, application := range expanded.Applications {
		result.Objects = append(result.Objects, job.Object{Body: application.Body, Origin: manifest.Origin{At: spec.Inline.At}})
	}
	return result
}

// generatedPath returns the directory that the set's first Git generator looks in.
func generatedPath(set *manifest.Object) string {
	var found string
	set.Get("spec", "generators").Walk(func(field manifest.Field) {
		if found == "" && field.Path.Last() == "path" {
			found, _, _ = strings.Cut(strings.TrimPrefix(field.Text(), "./"), "/")
		}
	})
	return found
}

// locateInSet refers each field of an Application to the generator's value that it is, or else to the template.
func locateInSet(_ *tree.Tree, spec job.Spec, queries []job.Query) []manifest.Location {
	set := job.Object{Body: []byte(spec.Inline.Content)}.Parse()
	locations := make([]manifest.Location, len(queries))
	for i, query := range queries {
		value := job.Object{Body: query.Body}.Parse().Get(query.Path...).Text()
		field := set.Get("spec", "template").Get(query.Path...)
		set.Get("spec", "generators").Walk(func(given manifest.Field) {
			if given.Text() == value && strings.Contains(field.Text(), "{{") && strings.Contains(field.Text(), given.Path.Last()) {
				field = given
			}
		})
		locations[i] = yamlfile.Extend(spec.Inline.At, field.Path...)
	}
	return locations
}
