package rbac

import (
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// rule is one entry of a role's rules.
type rule struct {
	verbs, groups, resources, names, urls []string
	// vague is true where one of them is not known.
	vague bool
}

func newRule(field manifest.Field) rule {
	r := rule{
		verbs: field.Get("verbs").Texts(), groups: field.Get("apiGroups").Texts(), resources: field.Get("resources").Texts(),
		names: field.Get("resourceNames").Texts(), urls: field.Get("nonResourceURLs").Texts(),
	}
	r.vague = slices.ContainsFunc(slices.Concat(r.verbs, r.groups, r.resources, r.names), unknown)
	return r
}

func unknown(text string) bool { return !manifest.Known(text) }

// allows is the API server's RuleAllows. With doubt, what is not known matches.
func (r *rule) allows(request Request, doubt bool) bool {
	has := func(list []string, wanted string) bool {
		return slices.Contains(list, wanted) || doubt && r.vague && slices.ContainsFunc(list, unknown)
	}
	covers := func(list []string, wanted string) bool { return has(list, wanted) || slices.Contains(list, "*") }
	if !covers(r.verbs, request.Verb) {
		return false
	}
	if request.URL != "" {
		return slices.ContainsFunc(r.urls, func(url string) bool {
			return url == request.URL || strings.HasSuffix(url, "*") && strings.HasPrefix(request.URL, strings.TrimRight(url, "*"))
		})
	}
	if !covers(r.groups, request.Group) {
		return false
	}
	_, subresource, _ := strings.Cut(request.Resource, "/")
	if !covers(r.resources, request.Resource) && (subresource == "" || !has(r.resources, "*/"+subresource)) {
		return false
	}
	return len(r.names) == 0 || slices.Contains(r.names, request.Name) ||
		doubt && request.Name != "" && (unknown(request.Name) || has(r.names, request.Name))
}

func (r *rule) appendRights(rights []Request, namespace string) []Request {
	names := r.names
	if len(names) == 0 {
		names = []string{""}
	}
	for _, verb := range r.verbs {
		for _, group := range r.groups {
			for _, resource := range r.resources {
				for _, name := range names {
					rights = append(rights, Request{Verb: verb, Group: group, Resource: resource, Name: name, Namespace: namespace})
				}
			}
		}
		if namespace == "" {
			for _, url := range r.urls {
				rights = append(rights, Request{Verb: verb, URL: url})
			}
		}
	}
	return rights
}
