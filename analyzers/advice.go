package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// This file holds the wording that the permission rules share.

// runsAs marks where each workload names its account.
func runsAs(workloads []*manifest.Workload) []Mark {
	var marks []Mark
	for _, workload := range workloads[:min(len(workloads), crowd)] {
		marks = append(marks, Mark{Field: workload.AccountField, Label: fmt.Sprintf("%s %s runs as %s", workload.Kind, workload.Name, rbac.AccountOf(workload))})
	}
	return marks
}

// runsAsFirst is runsAs for the account's workloads, with one of them in front.
func runsAsFirst(first *manifest.Workload, account *account) []Mark {
	others := slices.DeleteFunc(slices.Clone(account.workloads), func(w *manifest.Workload) bool { return w == first })
	return runsAs(append([]*manifest.Workload{first}, others...))
}

// subjectMark marks one field of a subject.
func subjectMark(subject rbac.Subject, key string) Mark {
	if subject.Kind != "ServiceAccount" {
		key = "name"
	}
	return Mark{Field: subject.Field.Get(key), Label: fmt.Sprintf("%s names %s for %s", subject.Binding, subject.Account, subject.Binding.RoleRef())}
}

func nameMark(object *manifest.Object, label string) Mark {
	return Mark{Field: object.Get("metadata", "name"), Label: object.String() + " " + label}
}

// workloadNames names the workloads in a message.
func workloadNames(workloads []*manifest.Workload) string {
	switch len(workloads) {
	case 1:
		return workloads[0].Name
	case 2:
		return workloads[0].Name + " and " + workloads[1].Name
	}
	return fmt.Sprintf("%s and %d more workloads", workloads[0].Name, len(workloads)-1)
}

// namespaceName names a namespace, or a stand-in, in a sentence.
func namespaceName(namespace string) string {
	switch {
	case manifest.Stated(namespace):
		return namespace
	case namespace == manifest.ReleaseNamespace:
		return "the release's namespace"
	}
	return "the workload's namespace"
}

// deniedNotes says what is refused, and how to see that on a cluster.
func deniedNotes(account rbac.Account, denied []rbac.Request) []Note {
	if len(denied) == 0 {
		return nil
	}
	lines := rbac.Describe(denied)
	text := lines[0]
	if len(lines) == 2 {
		text += "; " + lines[1]
	} else if len(lines) > 2 {
		text += fmt.Sprintf(", and %d more", len(lines)-1)
	}
	request := denied[0]
	request.Namespace, account.Namespace = placeholder(request.Namespace), placeholder(account.Namespace)
	command := []string{"kubectl", "auth", "can-i"}
	for _, word := range append(request.Args(), "--as="+account.User()) {
		command = append(command, shellWord(word))
	}
	return []Note{{"denied", text}, {"check", strings.Join(command, " ")}}
}

// mostTelling puts first what a controller would fail on first: watching, and its own resources.
func mostTelling(rights []rbac.Request) []rbac.Request {
	rank := func(r rbac.Request) int {
		switch {
		case r.Verb != "list" && r.Verb != "watch" && r.Verb != "*", strings.Contains(r.Resource, "/"):
			return 2
		case !customGroup(r.Group):
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(rights), func(a, b rbac.Request) int { return rank(a) - rank(b) })
}

func customGroup(group string) bool {
	return strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io")
}

func placeholder(namespace string) string {
	if namespace == "" || manifest.Stated(namespace) {
		return namespace
	}
	return "NAMESPACE"
}

// plainWord reports whether the text means itself to a shell and to YAML.
func plainWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:=", r)
	})
}

func shellWord(text string) string {
	if plainWord(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func yamlWord(text string) string {
	if plainWord(text) && !strings.HasSuffix(text, ":") {
		return text
	}
	return strconv.Quote(text)
}

func yamlList(texts []string) string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = yamlWord(text)
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// orExternal ends a help with the configuration that would explain the absence.
func orExternal(kind, namespace, name string) string {
	if namespace != "" && manifest.Stated(namespace) {
		name = namespace + "/" + name
	}
	return "If it is made outside this repository, say so in .kdrift.yaml:\n  external: " + yamlList([]string{kind + "/" + name})
}

// bindingYAML spells a binding of a role to the account: a ClusterRoleBinding where namespace is empty.
func bindingYAML(account rbac.Account, namespace, roleKind, role string) string {
	kind, metadata := "ClusterRoleBinding", "name: "+yamlWord(role)
	if namespace != "" {
		kind, metadata = "RoleBinding", metadata+", namespace: "+yamlWord(placeholder(namespace))
	}
	return fmt.Sprintf(`  apiVersion: rbac.authorization.k8s.io/v1
  kind: %s
  metadata: {%s}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}
  subjects: [{kind: ServiceAccount, name: %s, namespace: %s}]
`, kind, metadata, roleKind, yamlWord(role), yamlWord(account.Name), yamlWord(placeholder(account.Namespace)))
}

// rulesYAML spells rules that grant the requests, one for each API group and set of verbs.
func rulesYAML(requests []rbac.Request) string {
	type key struct{ group, verbs string }
	var keys []key
	resources := map[key][]string{}
	for _, request := range requests {
		var verbs []string
		for _, other := range requests {
			if other.Target() == request.Target() && !slices.Contains(verbs, other.Verb) {
				verbs = append(verbs, other.Verb)
			}
		}
		k := key{"apiGroups: " + yamlList([]string{request.Group}) + ", resources", yamlList(verbs)}
		if request.URL != "" {
			k.group = "nonResourceURLs"
		}
		if resources[k] == nil {
			keys = append(keys, k)
		}
		if resource := cmp.Or(request.URL, request.Resource); !slices.Contains(resources[k], resource) {
			resources[k] = append(resources[k], resource)
		}
	}
	var text strings.Builder
	for _, k := range keys {
		fmt.Fprintf(&text, "  - {%s: %s, verbs: %s}\n", k.group, yamlList(resources[k]), k.verbs)
	}
	return text.String()
}
