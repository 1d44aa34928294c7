package rbac

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Request is one thing that may be asked of the API server, and so also one right.
type Request struct {
	Verb  string
	Group string
	// Resource is as a role spells it: pods, or pods/log.
	Resource string
	// Name is empty for any object.
	Name string
	// Namespace is empty for all namespaces, and for a cluster-scoped resource.
	Namespace string
	// URL is set, with Verb alone, for a request that is about no resource.
	URL string
}

// Target spells what is asked for: deployments.apps, deployments.apps/scale, or the URL.
func (r Request) Target() string {
	if r.URL != "" {
		return r.URL
	}
	target, subresource, nested := strings.Cut(r.Resource, "/")
	if r.Group != "" {
		target += "." + r.Group
	}
	if nested {
		target += "/" + subresource
	}
	return target
}

// Args returns the arguments of kubectl auth can-i that ask for the request.
func (r Request) Args() []string {
	if r.URL != "" {
		return []string{r.Verb, r.URL}
	}
	target, subresource, nested := strings.Cut(r.Target(), "/")
	if r.Name != "" {
		target += "/" + r.Name
	}
	args := []string{r.Verb, target}
	if nested {
		args = append(args, "--subresource="+subresource)
	}
	if r.Namespace == "" {
		return append(args, "-A")
	}
	return append(args, "-n", r.Namespace)
}

// Describe spells requests for people, in the order given, with the verbs of one target joined:
// "list, watch pods", "get leases.coordination.k8s.io named lock in kube-system".
func Describe(requests []Request) []string {
	var targets []Request
	verbs := map[Request][]string{}
	for _, request := range requests {
		verb := request.Verb
		request.Verb = ""
		if verbs[request] == nil {
			targets = append(targets, request)
		}
		if !slices.Contains(verbs[request], verb) {
			verbs[request] = append(verbs[request], verb)
		}
	}
	lines := make([]string, len(targets))
	for i, target := range targets {
		lines[i] = strings.Join(verbs[target], ", ") + " " + target.Target()
		if target.Name != "" {
			lines[i] += " named " + target.Name
		}
		switch {
		case target.Namespace == "":
		case manifest.Stated(target.Namespace):
			lines[i] += " in " + target.Namespace
		default:
			lines[i] += " in its namespace"
		}
	}
	return lines
}

func sorted(requests []Request) []Request {
	slices.SortFunc(requests, func(a, b Request) int {
		return cmp.Or(
			strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.URL, b.URL), strings.Compare(a.Group, b.Group),
			strings.Compare(a.Resource, b.Resource), strings.Compare(a.Name, b.Name), strings.Compare(a.Verb, b.Verb),
		)
	})
	return slices.Compact(requests)
}
