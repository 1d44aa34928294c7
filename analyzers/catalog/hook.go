package catalog

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// hooksOf returns, for each workload that metacontroller calls, the object that makes it do so.
func hooksOf(env *manifest.Environment) map[*manifest.Workload]*manifest.Object {
	hooks := map[*manifest.Workload]*manifest.Object{}
	for _, kind := range []string{"CompositeController", "DecoratorController"} {
		for _, caller := range env.OfKind(manifest.GroupKind{Group: "metacontroller.k8s.io", Kind: kind}) {
			name, namespace := serviceOf(caller.Get("spec", "hooks", "sync", "webhook"))
			for _, workload := range behind(env, name, namespace, caller) {
				hooks[workload] = cmp.Or(hooks[workload], caller)
			}
		}
	}
	return hooks
}

func serviceOf(webhook manifest.Field) (name, namespace string) {
	address, err := url.Parse(webhook.Get("url").Text())
	if err != nil || address.Host == "" {
		return webhook.Get("service", "name").Text(), webhook.Get("service", "namespace").Text()
	}
	name, rest, _ := strings.Cut(address.Hostname(), ".")
	namespace, _, _ = strings.Cut(rest, ".")
	return name, namespace
}

// behind returns the workloads that a Service selects. Without the Service, which a dump may leave out
// and a name prefix may rename, it goes by the workload's name.
func behind(env *manifest.Environment, name, namespace string, caller *manifest.Object) []*manifest.Workload {
	var found []*manifest.Workload
	services := env.Named(manifest.Service, name)
	if service := env.Resolve(manifest.Service, namespace, name, caller); service != nil {
		services = []*manifest.Object{service}
	}
	for _, workload := range env.Workloads {
		selected := len(services) == 0 && name != "" && strings.Contains(workload.Name, name)
		for _, service := range services {
			selected = selected || selects(service, workload)
		}
		if selected {
			found = append(found, workload)
		}
	}
	return found
}

func selects(service *manifest.Object, workload *manifest.Workload) bool {
	if !workload.MayBeIn(service.Namespace, service) {
		return false
	}
	selector := service.Get("spec", "selector").TextMap()
	for key, value := range selector {
		if workload.PodMetadata.Get("labels", key).Text() != value {
			return false
		}
	}
	return len(selector) > 0
}
