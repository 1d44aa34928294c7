package discover

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/argocd"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// installation returns the Argo CD of an environment, which is "" where nothing names it.
func (s *search) installation(environment string) argocd.Installation {
	clusters := slices.Clone(s.registered)
	for _, name := range slices.Sorted(maps.Keys(s.Clusters)) {
		configured := s.Clusters[name]
		clusters = append(slices.DeleteFunc(clusters, func(c job.Cluster) bool { return c.Name == configured.Name }), configured)
	}
	return argocd.Installation{
		Renderer: s.renderer, Clusters: clusters, Excluded: s.Excluded,
		KubeVersion: func(cluster string) string { return s.KubeVersion(s.clusterName(cluster, environment)) },
	}
}

// clusterName returns the environment of a destination.
func (s *search) clusterName(cluster, home string) string {
	for _, name := range slices.Sorted(maps.Keys(s.Clusters)) {
		if s.Clusters[name].Name == cluster {
			return name
		}
	}
	if cluster == argocd.InCluster {
		return cmp.Or(home, cluster)
	}
	return cluster
}

// argoRoot is a source that holds Applications, with all that they lead to.
type argoRoot struct {
	candidate
	source  *render.Source
	applied []argocd.Applied
}

func (r argoRoot) produces(file string) bool {
	return slices.ContainsFunc(r.applied, func(a argocd.Applied) bool { return slices.Contains(a.Uses, file) })
}

// addApplications adds the Applications that no other one produces, and those that Flux applies.
func (s *search) addApplications(ctx context.Context, ix *index, candidates []candidate) {
	for _, e := range slices.Clone(s.environments) {
		if !e.closed {
			s.placeApplied(e.Name, s.installation(e.Name).Follow(ctx, e.Sources))
		}
	}
	var roots []argoRoot
	for _, c := range ix.rootsAmong(candidates, ix.appliersOf(argocd.Application, argocd.ApplicationSet)) {
		isProduced := func(file string) bool {
			return s.used[file] || slices.ContainsFunc(roots, func(r argoRoot) bool { return r.produces(file) })
		}
		if files := c.plan.Spec.Files; len(files) > 0 {
			c.plan.Spec.Files = slices.DeleteFunc(slices.Clone(files), isProduced)
			if len(c.plan.Spec.Files) == 0 {
				continue
			}
			c.key = c.plan.Spec.Files[0]
		} else if isProduced(c.key) {
			continue
		}
		c.plan.Why, c.plan.Spec.KubeVersion = "no other Application produces it", s.KubeVersion(c.name)
		root := argoRoot{candidate: c, source: s.renderer.Render(ctx, s.relaxed(c.plan))}
		if root.applied = s.installation(c.name).Follow(ctx, []*render.Source{root.source}); len(root.applied) > 0 {
			// A path with a template in it shows only now that an earlier candidate was no root.
			roots = append(slices.DeleteFunc(roots, func(r argoRoot) bool { return root.produces(r.key) }), root)
		}
	}
	for _, group := range groupRoots(roots) {
		s.placeApplied(group.name, group.applied)
		s.isGitOps = true
	}
}

type argoGroup struct {
	name    string
	applied []argocd.Applied
}

// groupRoots takes the roots that name no environment for one Argo CD, unless they define the same Applications:
// then each is for a cluster of its own.
func groupRoots(roots []argoRoot) []argoGroup {
	definitions := map[string]int{}
	namesIn := func(r argoRoot) []string {
		var names []string
		objects := slices.Clone(r.source.Objects)
		for _, a := range r.applied {
			objects = append(objects, a.Objects...)
		}
		for _, object := range objects {
			if object.Is(argocd.Application) || object.Is(argocd.ApplicationSet) {
				names = append(names, r.name+" "+object.Kind+" "+object.Name)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(names)))
	}
	for _, r := range roots {
		for _, name := range namesIn(r) {
			definitions[name]++
		}
	}
	var groups []argoGroup
	for _, r := range roots {
		name := r.name
		if slices.ContainsFunc(namesIn(r), func(n string) bool { return definitions[n] > 1 }) {
			name = r.alone
		}
		i := slices.IndexFunc(groups, func(g argoGroup) bool { return g.name == name })
		if i < 0 {
			i, groups = len(groups), append(groups, argoGroup{name: name})
		}
		if !r.produces(r.key) {
			groups[i].applied = append(groups[i].applied, argocd.Applied{Source: r.source, Cluster: argocd.InCluster})
		}
		groups[i].applied = append(groups[i].applied, r.applied...)
	}
	return groups
}

// placeApplied puts sources into the environments of their clusters. Where a cluster holds several overlays of one
// application, those name the environments, and what has none belongs to each.
func (s *search) placeApplied(home string, applied []argocd.Applied) {
	byCluster := map[string][]*render.Source{}
	for _, a := range applied {
		byCluster[a.Cluster] = append(byCluster[a.Cluster], a.Source)
	}
	for _, cluster := range slices.Sorted(maps.Keys(byCluster)) {
		sources, name := byCluster[cluster], s.clusterName(cluster, home)
		variants := variantsOf(sources)
		if len(variants) == 0 {
			s.add(name, sources...)
		}
		for _, variant := range variants {
			qualified := variant
			if name != argocd.InCluster && len(byCluster) > 2 || home != "" && cluster == argocd.InCluster {
				qualified = name + "/" + variant
			}
			s.add(qualified, slices.DeleteFunc(slices.Clone(sources), func(source *render.Source) bool {
				own, _ := variantOf(source)
				return own != "" && own != variant
			})...)
		}
	}
}

// variantOf returns the environment that a source's path or values file names, and what is left without it.
func variantOf(source *render.Source) (variant, application string) {
	spec := source.Spec
	if name, home := EnvironmentIn(spec.Path); name != "" && !isBaseName(name) && !tree.Mounted(spec.Path) && len(source.Via) > 0 {
		return name, path.Dir(home) + strings.TrimPrefix(spec.Path, home)
	}
	if spec.Release == nil || spec.Type != manifest.Helm {
		return "", ""
	}
	for _, layer := range slices.Backward(spec.Release.Values) {
		if name, home := EnvironmentIn(path.Dir(layer.File)); name != "" && !isBaseName(name) {
			return name, spec.Path + " " + path.Dir(home) + strings.TrimPrefix(layer.File, home)
		}
		if match := environmentValues.FindStringSubmatch(path.Base(layer.File)); match != nil && !isBaseName(match[1]) {
			return match[1], spec.Path + " " + path.Dir(layer.File)
		}
	}
	return "", ""
}

// variantsOf returns the environments within one cluster, or none where no application is there twice.
func variantsOf(sources []*render.Source) []string {
	var variants []string
	first, repeats := map[string]string{}, false
	for _, source := range sources {
		if variant, application := variantOf(source); variant != "" {
			variants = append(variants, variant)
			first[application] = cmp.Or(first[application], variant)
			repeats = repeats || first[application] != variant
		}
	}
	if !repeats {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(variants)))
}

// followWithin adds what the Applications of a given environment apply to its own cluster.
func (s *search) followWithin(ctx context.Context, name string) {
	e := s.environment(name)
	e.closed = true
	applied := s.installation(name).Follow(ctx, e.Sources)
	own, others := map[string]bool{}, map[string]bool{}
	for _, a := range applied {
		if s.clusterName(a.Cluster, name) == name {
			own[a.Cluster] = own[a.Cluster] || a.Type != job.ApplicationSet
		} else {
			others[a.Cluster] = true
		}
	}
	_, isConfigured := s.Clusters[name]
	takesAll := len(others) == 1 && !isConfigured && !own[argocd.InCluster]
	for _, a := range applied {
		if !others[a.Cluster] || takesAll {
			s.add(name, a.Source)
		} else if !isConfigured {
			s.add(name, render.Skipped(manifest.Skip{Source: a.Path, Reason: "it goes to another cluster, " + a.Cluster, Excluded: true}))
		}
	}
}
