package discover

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/argocd"
	"github.com/kdrift/kdrift-lint/loader/internal/flux"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// fluxRoots returns the candidates that hold Flux Kustomizations, as Flux would apply them.
func (ix *index) fluxRoots(candidates []candidate) []candidate {
	roots := ix.rootsAmong(candidates, ix.appliersOf(flux.Kustomization), nil)
	for i := range roots {
		c, spec := &roots[i], &roots[i].plan.Spec
		dir := spec.Path
		if path.Base(dir) == flux.Bootstrap {
			dir = path.Dir(dir)
		}
		name, home := environmentIn(dir)
		inClusters := path.Base(path.Dir(home)) == "clusters"
		isBootstrapped := ix.tree.Kind(path.Join(dir, flux.Bootstrap, "gotk-sync.yaml")) == tree.File
		if isBootstrapped {
			c.alone = ix.tree.Name(dir)
		}
		if isBootstrapped && inClusters {
			c.name = name + strings.TrimPrefix(dir, home)
		}
		if inClusters && dir == home || isBootstrapped && dir == spec.Path {
			// The bootstrap Kustomization applies the cluster's directory, whether or not it is in Git.
			*spec = job.Spec{Type: manifest.Kustomize, Path: dir}
		}
		if spec.Type == manifest.Kustomize {
			spec.Overlay = &job.Overlay{Flux: true}
		}
		c.plan.Why = "no other Flux Kustomization produces it"
	}
	return roots
}

// addFluxClusters adds the roots that no earlier one produces, with all that they lead to.
func (s *search) addFluxClusters(ctx context.Context, roots []candidate) {
	for _, c := range roots {
		if s.used[c.key] {
			continue
		}
		name := s.nameOf(c)
		c.plan.Spec.KubeVersion = s.KubeVersion(name)
		s.add(name, s.environment(name).flux.Root(ctx, s.renderer.Render(ctx, c.plan)))
		s.followFlux(ctx, false)
		s.isGitOps = true
	}
}

// onlyFluxClusters returns the wanted environments without following any other, where all are Flux clusters to
// which nothing else could add.
func (s *search) onlyFluxClusters(ctx context.Context, ix *index, roots, others []candidate) ([]*Environment, bool) {
	if len(s.Only) == 0 || len(s.Declared)+len(ix.wrappers) > 0 || len(ix.appliersOf(argocd.Application, argocd.ApplicationSet)) > 0 {
		return nil, false
	}
	trial, appliers := newSearch(s.renderer, s.Options), ix.appliersOf(flux.Kustomization)
	trial.addFluxClusters(ctx, slices.DeleteFunc(slices.Clone(roots), func(c candidate) bool {
		dir := c.plan.Spec.Path
		return !s.wanted(c.name) || slices.ContainsFunc(appliers, func(a applier) bool { return a.leadsTo(dir) })
	}))
	trial.followFlux(ctx, true)
	isLeft := func(c candidate) bool { return s.wanted(s.nameOf(c)) && !trial.used[c.key] }
	isAbsent := func(name string) bool { return trial.byName[name] == nil }
	return trial.environments, !slices.ContainsFunc(slices.Concat(others, trial.manifestCandidates(ix)), isLeft) && !slices.ContainsFunc(s.Only, isAbsent)
}

// followFlux adds what the Flux objects so far apply. The last call also gives up on what they still lack.
func (s *search) followFlux(ctx context.Context, last bool) {
	environments := slices.Clone(s.environments)
	applied := render.Each(environments, func(e *Environment) []*render.Source { return e.flux.Follow(ctx, last) })
	for i, e := range environments {
		for _, source := range applied[i] {
			if elsewhere := flux.Elsewhere(source.Via); elsewhere != "" {
				s.record(e.Name+"/"+elsewhere, source)
			} else {
				s.record(e.Name, source)
			}
		}
	}
}
