package discover

import (
	"context"
	"path"
	"slices"

	"github.com/kdrift/kdrift-lint/loader/internal/flux"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// addFluxClusters adds the Flux Kustomizations that no other one produces, with all that they lead to.
func (s *search) addFluxClusters(ctx context.Context, ix *index, candidates []candidate) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.plan.Spec.Type == manifest.Helm })
	for _, c := range ix.rootsAmong(candidates, ix.appliersOf(flux.Kustomization)) {
		if s.used[c.key] {
			continue
		}
		name, plan := s.nameOf(c), c.plan
		plan.Why, plan.Spec.KubeVersion = "no other Flux Kustomization produces it", s.KubeVersion(name)
		_, home := EnvironmentIn(plan.Spec.Path)
		if path.Base(path.Dir(home)) == "clusters" && (plan.Spec.Path == home || plan.Spec.Path == home+"/flux-system") {
			// The bootstrap Kustomization applies the cluster's directory, whether or not it is in Git.
			plan.Spec = job.Spec{Type: manifest.Kustomize, Path: home, KubeVersion: plan.Spec.KubeVersion}
		}
		if plan.Spec.Type == manifest.Kustomize {
			plan.Spec.Overlay = &job.Overlay{Flux: true}
		}
		s.add(name, s.environment(name).flux.Bootstrap(ctx, s.renderer.Render(ctx, plan)))
		s.followFlux(ctx, false)
		s.isGitOps = true
	}
}

// followFlux adds what the Flux objects so far apply. The last call also gives up on what they still lack.
func (s *search) followFlux(ctx context.Context, last bool) {
	environments := slices.Clone(s.environments)
	applied := render.Each(environments, func(e *Environment) []*render.Source { return e.flux.Follow(ctx, last) })
	for i, e := range environments {
		for _, source := range applied[i] {
			if elsewhere := flux.Elsewhere(source); elsewhere != "" {
				s.record(e.Name+"/"+elsewhere, source)
			} else {
				s.record(e.Name, source)
			}
		}
	}
}
