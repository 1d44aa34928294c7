// Package helm renders charts as helm template does, and finds the value or the template line behind a
// field. It reads through a tree only, and runs in a worker.
package helm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Release is a chart with its values, rendered.
type Release struct {
	tree        *tree.Tree
	options     job.Release
	kubeVersion string
	detail      job.Detail

	files  []*file
	uses   []string
	values table
	// given holds the scalars of the release's own layers.
	given []leaf

	first   output
	charts  []*subchart
	objects []rendered
	// variants holds the renders that were made to find lines.
	variants map[string]output
}

// Render renders the chart at spec.Path. The release is returned with an error too, for its Uses.
func Render(t *tree.Tree, spec job.Spec) (*Release, error) {
	r := &Release{tree: t, options: *spec.Release, kubeVersion: spec.KubeVersion, detail: spec.Detail, variants: map[string]output{}}
	if r.options.Namespace.Value == "" {
		r.options.Namespace.Value = manifest.ReleaseNamespace
	}
	gathered := bundle{tree: t}
	err := gathered.add(spec.Path, "")
	r.files, r.uses = gathered.files, gathered.uses
	err = errors.Join(err, r.mergeValues())
	if r.options.SkipDefaults {
		r.files = slices.DeleteFunc(r.files, func(f *file) bool { return f.name == "values.yaml" })
	}
	if err != nil || spec.Detail == job.UsesOnly {
		return r, err
	}
	out, err := r.execute(variant{validate: true})
	if err != nil && r.options.InCluster {
		// Charts refuse to render without an API that they need. A cluster that runs them has it.
		r.options.APIVersions = slices.Concat(r.options.APIVersions, r.askedAPIs())
		out, err = r.execute(variant{validate: true})
	}
	if err != nil {
		return r, err
	}
	r.first = out
	if r.charts, err = r.describe(out.chart, nil, r.given); err != nil {
		return r, err
	}
	if r.objects, err = r.parse(out); err != nil {
		return r, fmt.Errorf("a template gives %w", err)
	}
	return r, nil
}

// Uses returns the charts and values files that the release is made of.
func (r *Release) Uses() []string { return r.uses }

// Result returns the objects with their history and with random values masked, and the facts.
func (r *Release) Result() job.Result {
	result := job.Result{Uses: r.uses}
	for _, object := range r.objects {
		result.Objects = append(result.Objects, object.Object)
	}
	if r.detail >= job.Verbatim {
		sortForInstall(result.Objects)
		return result
	}
	r.maskRandom(result.Objects)
	r.addHistory(result.Objects)
	for _, c := range r.charts {
		result.Facts.Charts = append(result.Facts.Charts, c.fact())
	}
	return result
}

// RenderSpec renders a source that is a chart.
func RenderSpec(t *tree.Tree, spec job.Spec) job.Result {
	release, err := Render(t, spec)
	if err != nil {
		result := job.Result{Uses: release.Uses()}
		result.Fail(err)
		return result
	}
	return release.Result()
}

// Locate finds the lines of fields in a source that is a chart.
func Locate(t *tree.Tree, spec job.Spec, queries []job.Query) []manifest.Location {
	locations := make([]manifest.Location, len(queries))
	if release, err := Render(t, spec); err == nil {
		for i, query := range queries {
			locations[i] = release.Locate(query.Index, query.Path)
		}
	}
	return locations
}
