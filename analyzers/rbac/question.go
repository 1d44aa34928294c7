package rbac

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Question is the arguments of kubectl auth can-i.
type Question struct {
	// Words holds the verb, and then TYPE, TYPE/NAME or a URL. Commas join several verbs or types.
	Words         []string
	Subresource   string
	Namespace     string
	AllNamespaces bool
	User          string
	Groups        []string
}

// ParseQuestion reads an argument list, such as: list pods -A --as=system:serviceaccount:apps:api.
func ParseQuestion(args []string) (Question, error) {
	var q Question
	flags := pflag.NewFlagSet("can-i", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	q.AddFlags(flags)
	if err := flags.Parse(args); err != nil {
		return Question{}, err
	}
	q.Words = flags.Args()
	return q, q.Validate()
}

// AddFlags declares the flags that fill in all but the question's Words.
func (q *Question) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&q.Subresource, "subresource", "", "ask about a `SUBRESOURCE`, such as log or scale")
	flags.StringVarP(&q.Namespace, "namespace", "n", "", "ask about this `NAMESPACE` (default: the service account's own)")
	flags.BoolVarP(&q.AllNamespaces, "all-namespaces", "A", false, "ask about all namespaces at once")
	flags.StringVar(&q.User, "as", "", "the `USER` who asks, such as system:serviceaccount:apps:api")
	flags.StringArrayVar(&q.Groups, "as-group", nil, "a `GROUP` that the user is in; repeatable")
}

// Validate reports what keeps the question from being asked.
func (q Question) Validate() error {
	if len(q.Words) != 2 {
		return errors.New("expected a verb and a resource, such as: list pods")
	}
	verbs, target := q.Words[0], q.Words[1]
	if strings.HasPrefix(target, "/") {
		if q.Subresource != "" {
			return errors.New("--subresource cannot go with a URL")
		}
		target = "url"
	}
	for _, word := range strings.Split(verbs+","+target, ",") {
		if word == "" || word[0] == '.' || word[0] == '/' {
			return fmt.Errorf("%q lacks a verb or a resource", strings.Join(q.Words, " "))
		}
	}
	return nil
}

// Scope returns the namespace that is asked about, or "" for all. Where none is given it is the service
// account's own, as it is for kubectl in a pod, and for anyone else it is default.
func (q Question) Scope() string {
	account, isAccount := ParseAccount(q.User)
	switch {
	case q.AllNamespaces:
		return ""
	case q.Namespace != "":
		return q.Namespace
	case isAccount:
		return account.Namespace
	}
	return "default"
}

// Requests returns what a valid question asks for. Short names, kinds and missing groups are resolved as
// kubectl resolves them; a type that is not known is taken as written.
func (q Question) Requests(resources *manifest.Resources) []Request {
	var requests []Request
	for _, request := range q.targets(resources) {
		for verb := range strings.SplitSeq(q.Words[0], ",") {
			request.Verb = verb
			requests = append(requests, request)
		}
	}
	return requests
}

func (q Question) targets(resources *manifest.Resources) []Request {
	if strings.HasPrefix(q.Words[1], "/") {
		return []Request{{URL: q.Words[1]}}
	}
	var targets []Request
	for word := range strings.SplitSeq(q.Words[1], ",") {
		written, name, _ := strings.Cut(word, "/")
		resource := resolve(strings.ToLower(written), resources)
		target := Request{Group: resource.Group, Resource: resource.Plural, Name: name}
		if q.Subresource != "" {
			target.Resource += "/" + q.Subresource
		}
		if resource.Namespaced || q.Namespace != "" {
			target.Namespace = q.Scope()
		}
		targets = append(targets, target)
	}
	return targets
}

func resolve(written string, resources *manifest.Resources) manifest.Resource {
	name, group, grouped := strings.Cut(written, ".")
	if version, rest, ok := strings.Cut(group, "."); ok && isVersion(version) {
		group = rest
	}
	if resource, ok := resources.ByPlural(group, name); ok {
		return resource
	}
	for _, resource := range resources.All() {
		if (!grouped || resource.Group == group) &&
			(resource.Plural == name || strings.EqualFold(resource.Kind, name) || slices.Contains(resource.ShortNames, name)) {
			return resource
		}
	}
	return manifest.Resource{GroupKind: manifest.GroupKind{Group: group}, Plural: name, Namespaced: true}
}

// isVersion recognises the v1 of deployments.v1.apps.
func isVersion(text string) bool {
	return len(text) > 1 && text[0] == 'v' && '0' <= text[1] && text[1] <= '9'
}
