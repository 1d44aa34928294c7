package discover

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/argocd"
	"github.com/kdrift/kdrift-lint/loader/internal/helm"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// installation returns the Argo CD of an environment, which is "" where nothing names it.
func (s *search) installation(environment string) argocd.Installation {
	return argocd.Installation{
		Renderer: s.renderer, Clusters: s.clustersOf(environment), Excluded: s.Excluded,
		Render: func(ctx context.Context, cluster string, plan render.Plan) *render.Source {
			plan.Spec.KubeVersion = cmp.Or(plan.Spec.KubeVersion, s.KubeVersion(s.clusterName(cluster, environment)))
			if len(s.Only) > 0 && plan.Spec.Type != manifest.Manifests {
				// Which environment it joins shows only when all Applications are known.
				survey := plan
				survey.Spec.Detail = job.UsesOnly
				if source := s.renderer.Render(ctx, survey); !s.mayHoldApplications(source) {
					return source
				}
			}
			return s.renderer.Render(ctx, plan)
		},
	}
}

// mayHoldApplications tells from the files of a source that is not built whether it may lead on.
func (s *search) mayHoldApplications(source *render.Source) bool {
	holds := func(text string) bool {
		return strings.Contains(text, "argoproj.io/v1alpha1") || strings.Contains(text, "repoURL")
	}
	isChart := source.Spec.Release != nil
	if isChart && slices.ContainsFunc(source.Spec.Release.Values, func(v job.Values) bool { return v.Inline != nil && holds(v.Inline.Content) }) {
		return true
	}
	files := source.Uses
	if isChart {
		files = append(slices.Clip(files), path.Join(source.Spec.Path, "values.yaml"))
	}
	return slices.ContainsFunc(files, func(name string) bool {
		if path.Base(name) == helm.ChartFile {
			return slices.ContainsFunc(slices.Collect(maps.Values(helm.Templates(s.tree, path.Dir(name)))), holds)
		}
		// A file that cannot be read holds nothing.
		content, _ := s.tree.ReadFile(name)
		return holds(string(content))
	})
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
			s.placeApplied(ctx, e.Name, s.installation(e.Name).Follow(ctx, e.Sources))
		}
	}
	var roots []argoRoot
	for _, c := range ix.rootsAmong(candidates, ix.appliersOf(argocd.Application, argocd.ApplicationSet), ix.wrappers) {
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
		parts := s.localParts(ctx, ix, root.source)
		if root.applied = s.installation(c.name).Follow(ctx, append(parts, root.source)); len(root.applied) > 0 {
			for _, part := range parts {
				root.applied = append(root.applied, argocd.Applied{Source: part, Cluster: argocd.InCluster})
			}
			// A path with a template in it shows only now that an earlier candidate was no root.
			roots = append(slices.DeleteFunc(roots, func(r argoRoot) bool { return root.produces(r.key) }), root)
		}
	}
	for _, group := range groupRoots(roots) {
		s.placeApplied(ctx, group.name, group.applied)
		s.isGitOps = true
	}
}

// localParts returns the bases of a root that fails only for a remote one, which is mostly Argo CD's own install.
// The Applications in the others can still be followed, unless the root patches them.
func (s *search) localParts(ctx context.Context, ix *index, root *render.Source) []*render.Source {
	k := ix.kustomizations[root.Spec.Path]
	isLocal := func(skip manifest.Skip) bool { return !skip.Remote }
	if k == nil || k.patches || len(root.Skips) == 0 || slices.ContainsFunc(root.Skips, isLocal) {
		return nil
	}
	var parts []*render.Source
	for _, base := range k.bases {
		part := s.renderer.Render(ctx, s.relaxed(kustomizePlan(base.dir, root.Path+" includes it, and is not rendered")))
		if slices.ContainsFunc(part.Objects, argocd.Applies) {
			parts = append(parts, part)
		}
		parts = append(parts, s.localParts(ctx, ix, part)...)
	}
	return parts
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
			if argocd.Applies(object) {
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
