package discover

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/kdrift/kdrift-lint/loader/internal/helm"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/kustomize"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Declared is an environment whose sources are configured.
type Declared struct {
	Name  string
	Plans []render.Plan
}

// The types of declared source that name the roots of Flux's and Argo CD's objects.
const (
	Flux   manifest.SourceType = "flux"
	ArgoCD manifest.SourceType = "argocd"
)

// addDeclared adds the declared environments that have a source in the directory.
func (s *search) addDeclared(ctx context.Context, dir string) {
	declared := slices.DeleteFunc(slices.Clone(s.Declared), func(d Declared) bool {
		return !slices.ContainsFunc(d.Plans, func(plan render.Plan) bool { return tree.Within(dir, plan.Spec.Path) || tree.Mounted(plan.Spec.Path) })
	})
	rendered := render.Each(declared, func(d Declared) []*render.Source {
		plans := slices.DeleteFunc(slices.Clone(d.Plans), func(plan render.Plan) bool {
			return s.tree.Revision != "" && s.tree.Kind(plan.Spec.Path) == tree.Absent // It is newer than the revision.
		})
		return render.Each(plans, func(plan render.Plan) *render.Source {
			plan, unlistable := s.complete(plan)
			source := s.render(ctx, d.Name, plan)
			if unlistable != nil {
				source.Skips = append(source.Skips, s.partlyListed(plan.Spec.Path, unlistable).Skips...)
			}
			return source
		})
	})
	for i, d := range declared {
		for _, source := range rendered[i] {
			s.add(d.Name, s.environment(d.Name).flux.Root(ctx, source))
		}
	}
	s.followFlux(ctx, false)
	for _, e := range slices.Clone(s.environments) {
		s.followWithin(ctx, e.Name)
	}
}

// complete lists the files of a declared source of plain manifests.
func (s *search) complete(plan render.Plan) (render.Plan, error) {
	spec := &plan.Spec
	if spec.Type == Flux {
		spec.Type, spec.Overlay = manifest.Kustomize, &job.Overlay{Flux: true}
	}
	if s.tree.Kind(spec.Path) != tree.Dir && (spec.Type == manifest.Manifests || spec.Type == ArgoCD || spec.Overlay != nil) {
		*spec = job.Spec{Type: manifest.Manifests, Path: spec.Path, Files: []string{spec.Path}, Named: true}
		return plan, nil
	}
	if spec.Type == ArgoCD {
		if whole, ok := s.wholeSource(spec.Path); ok {
			*spec = whole
			return plan, nil
		}
		spec.Type = manifest.Manifests
	}
	if spec.Type != manifest.Manifests {
		return plan, nil
	}
	err := s.tree.Walk(spec.Path, ".gitignore", func(name string, kind tree.Kind) bool {
		if s.Excluded(name) {
			return false
		}
		if kind == tree.File && (tree.IsYAML(name) || path.Ext(name) == ".json") {
			spec.Files = append(spec.Files, name)
		}
		return true
	})
	return plan, err
}

// wholeSource returns the spec of a directory that is a kustomization or a chart.
func (s *search) wholeSource(dir string) (job.Spec, bool) {
	if kustomize.FileIn(s.tree, dir) != "" {
		return job.Spec{Type: manifest.Kustomize, Path: dir}, true
	}
	isChart := s.tree.Kind(path.Join(dir, helm.ChartFile)) == tree.File
	return job.Spec{Type: manifest.Helm, Path: dir, Release: &job.Release{Name: job.DefaultRelease}}, isChart
}

// Single returns the one environment of a source that the command line names.
func Single(ctx context.Context, r *render.Renderer, plan render.Plan, options Options) *Environment {
	s := newSearch(r, options)
	name := ""
	if plan.Spec.Type != manifest.Manifests {
		if named, home := environmentIn(plan.Spec.Path); home == plan.Spec.Path {
			name = named
		}
	}
	name = cmp.Or(name, plan.Name, s.tree.Name(plan.Spec.Path))
	source := s.render(ctx, name, plan)
	// A chart's author, a pipe and render ask about the objects themselves, and not what those would apply.
	if plan.Spec.Type == manifest.Helm || plan.Spec.Inline != nil || r.Detail == job.Verbatim {
		return &Environment{Name: name, Sources: []*render.Source{source}}
	}
	s.add(name, s.environment(name).flux.Root(ctx, source))
	s.followFlux(ctx, false)
	s.followWithin(ctx, name)
	s.followFlux(ctx, true)
	for _, elsewhere := range s.environments[1:] {
		s.record(name, render.Skipped(manifest.Skip{Source: elsewhere.Name, Reason: "it goes to another cluster", Excluded: true}))
	}
	return s.environments[0]
}
