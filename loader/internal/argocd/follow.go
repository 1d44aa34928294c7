// Package argocd follows Argo CD's Applications and ApplicationSets to the sources that they apply. It decides
// what is rendered and how; the rendering is package render's.
package argocd

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// The kinds that apply something.
var (
	Application    = manifest.GroupKind{Group: "argoproj.io", Kind: "Application"}
	ApplicationSet = manifest.GroupKind{Group: "argoproj.io", Kind: "ApplicationSet"}
)

// InCluster is the name of the cluster that Argo CD runs in.
const InCluster = "in-cluster"

// Installation is one Argo CD.
type Installation struct {
	Renderer *render.Renderer
	Clusters []job.Cluster
	// KubeVersion returns the version of a destination, if it is stated.
	KubeVersion func(cluster string) string
	Excluded    func(name string) bool
}

// Applied is a source and the name of the cluster that it goes to.
type Applied struct {
	*render.Source
	Cluster string
}

// Follow renders what the Applications in the sources apply, and what that applies in turn.
func (in Installation) Follow(ctx context.Context, roots []*render.Source) []Applied {
	var all []Applied
	followed := map[string]bool{}
	for sources := roots; len(sources) > 0; {
		var appliers []*manifest.Object
		for _, source := range sources {
			for _, object := range source.Objects {
				if source.Dump || !object.Is(Application) && !object.Is(ApplicationSet) {
					continue
				}
				if cycle := cycleThrough(object); cycle != nil {
					all = append(all, Applied{cycle, InCluster})
				} else if key := identity(object); !followed[key] {
					followed[key], appliers = true, append(appliers, object)
				}
			}
		}
		sources = nil
		for _, applied := range slices.Concat(render.Each(appliers, func(o *manifest.Object) []Applied { return in.apply(ctx, o) })...) {
			all, sources = append(all, applied), append(sources, applied.Source)
		}
	}
	return all
}

// identity leaves out the namespace, which an app of apps may add, and tells namesakes apart by their destination.
func identity(object *manifest.Object) string {
	return object.Kind + " " + object.Name + " " + string(object.Get("spec", "destination").JSON())
}

// deepestChain ends Applications that make others under ever new names.
const deepestChain = 24

// cycleThrough returns the skip for an Application that is applied, through others, by itself. One that
// includes itself directly is how Argo CD manages itself, and so is any way back to the root.
func cycleThrough(object *manifest.Object) *render.Source {
	via := object.Source.Via
	start := slices.IndexFunc(via, func(above *manifest.Object) bool { return identity(above) == identity(object) })
	switch {
	case len(via) > deepestChain:
		return render.Cycle(via[:3], object)
	case start < 0 || start == len(via)-1 || object.Is(ApplicationSet) || via[start+1].Is(ApplicationSet):
		return nil
	}
	return render.Cycle(via[start:], object)
}

func (in Installation) apply(ctx context.Context, object *manifest.Object) []Applied {
	if object.Is(ApplicationSet) {
		plan := render.Plan{
			Spec: job.Spec{Type: job.ApplicationSet, Path: ".", Inline: render.Inline(object.Get()), Clusters: in.Clusters},
			Via:  render.Chain(object), Name: object.Origin.At.File,
		}
		return []Applied{{in.Renderer.Render(ctx, plan), InCluster}}
	}
	cluster := in.destination(object.Get("spec", "destination"))
	sources := object.Get("spec", "sources").Items()
	if len(sources) == 0 {
		sources = []manifest.Field{object.Get("spec", "source")}
	}
	var all []Applied
	for _, field := range sources {
		s := &source{Installation: in, application: object, field: field, siblings: sources}
		plan, skip := s.plan()
		switch {
		case skip != nil:
			skip.Namespace = object.Get("spec", "destination", "namespace").Text()
			all = append(all, Applied{render.SkipOf(object, *skip), cluster})
		case plan.Spec.Type != "":
			plan.Spec.KubeVersion = cmp.Or(plan.Spec.KubeVersion, in.KubeVersion(cluster))
			all = append(all, Applied{in.Renderer.Render(ctx, plan), cluster})
		}
	}
	return all
}

// destination returns the name of the cluster, or its server's host where it has no known name.
func (in Installation) destination(destination manifest.Field) string {
	name, server := destination.Get("name").Text(), strings.TrimSuffix(destination.Get("server").Text(), "/")
	for _, cluster := range in.Clusters {
		if server != "" && server == strings.TrimSuffix(cluster.Server, "/") {
			return cluster.Name
		}
	}
	if _, host, ok := strings.Cut(server, "://"); ok && !strings.HasPrefix(host, "kubernetes.default") {
		return host
	}
	return cmp.Or(name, InCluster)
}
