package analyzers

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// tie says how surely a role, binding or account was written for a workload.
type tie int

const (
	untied tie = iota
	// labelled: the two have the same component labels.
	labelled
	// begun: the workload's name begins with the object's.
	begun
	// contained: the object's name holds the workload's.
	contained
	// namesake: the names differ only in words such as "role" or "controller".
	namesake
)

// crowd is the number of workloads past which a shared name or label singles out none of them.
const crowd = 16

// ties finds the workloads that an object was written for. Nothing is tied across sources.
type ties struct {
	index func() map[tieKey][]*manifest.Workload
}

type tieKey struct {
	source *manifest.Source
	// namespace is empty under the key that holds the workloads of all namespaces.
	namespace string
	by        tie
	text      string
}

func newTies(env *manifest.Environment) *ties {
	return &ties{sync.OnceValue(func() map[tieKey][]*manifest.Workload {
		index := map[tieKey][]*manifest.Workload{}
		for _, workload := range slices.SortedStableFunc(slices.Values(env.Workloads), compareWorkloads) {
			indexTies(index, workload)
		}
		return index
	})}
}

func indexTies(index map[tieKey][]*manifest.Workload, workload *manifest.Workload) {
	add := func(by tie, text string) {
		for _, namespace := range []string{"", workload.Namespace} {
			key := tieKey{workload.Source, namespace, by, text}
			if listed := index[key]; len(listed) == 0 || listed[len(listed)-1] != workload {
				index[key] = append(listed, workload)
			}
		}
	}
	for _, name := range []string{workload.Name, workload.Account} {
		if name == "default" {
			continue
		}
		words := stemWords(name)
		add(namesake, strings.Join(words, "-"))
		for end := 1; end < len(words); end++ {
			add(begun, strings.Join(words[:end], "-"))
		}
	}
	if labels := componentLabels(workload.Object); labels != "" {
		add(labelled, labels)
	}
}

// of returns the workloads that the object is tied to most closely.
func (t *ties) of(object *manifest.Object) ([]*manifest.Workload, tie) {
	if workloads, by := t.named(object.Name, object.Namespace, object.Source); by != untied {
		return workloads, by
	}
	if workloads := t.lookUp(tieKey{object.Source, object.Namespace, labelled, componentLabels(object)}); len(workloads) > 0 {
		return workloads, labelled
	}
	return nil, untied
}

// named returns the workloads that a name alone ties most closely. The namespace only thins out a crowd.
func (t *ties) named(name, namespace string, source *manifest.Source) ([]*manifest.Workload, tie) {
	words := stemWords(name)
	find := func(by tie, words []string) []*manifest.Workload {
		return t.lookUp(tieKey{source, namespace, by, strings.Join(words, "-")})
	}
	if workloads := find(namesake, words); len(workloads) > 0 {
		return workloads, namesake
	}
	if workloads := find(begun, words); len(workloads) > 0 {
		return workloads, begun
	}
	for length := len(words) - 1; length > 0; length-- {
		for start := 0; start+length <= len(words); start++ {
			if workloads := find(namesake, words[start:start+length]); len(workloads) > 0 {
				return workloads, contained
			}
		}
	}
	return nil, untied
}

func (t *ties) lookUp(key tieKey) []*manifest.Workload {
	everywhere := key
	everywhere.namespace = ""
	for _, key := range []tieKey{everywhere, key} {
		if workloads := t.index()[key]; len(workloads) <= crowd {
			return workloads
		}
	}
	return nil
}

// nameWords splits a name at its punctuation.
func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// stemWords returns the words of a name that say whose it is, without those that say what it is.
func stemWords(name string) []string {
	name = strings.ReplaceAll(name, "service-account", "sa")
	return slices.DeleteFunc(nameWords(name), func(word string) bool {
		switch word {
		case "role", "binding", "rolebinding", "cluster", "clusterrole", "clusterrolebinding", "cr", "crb", "rb", "rbac",
			"sa", "serviceaccount", "account", "system", "controller", "manager", "deployment", "daemonset", "statefulset":
			return true
		}
		return false
	})
}

func stem(name string) string { return strings.Join(stemWords(name), "-") }

// componentLabels returns the labels that say which program an object belongs to, or "".
func componentLabels(object *manifest.Object) string {
	name := cmp.Or(object.Label("app.kubernetes.io/name"), object.Label("app"), object.Label("k8s-app"))
	component := cmp.Or(object.Label("app.kubernetes.io/component"), object.Label("component"))
	if name == "" && component == "" {
		return ""
	}
	return name + " " + component + " " + cmp.Or(object.Label("app.kubernetes.io/instance"), object.Label("release"))
}

// tiedAccounts returns the accounts of the workloads, each once.
func (s *accounts) tiedAccounts(workloads []*manifest.Workload) []*account {
	var tied []*account
	for _, workload := range workloads {
		if account := s.of(workload); account != nil && !slices.Contains(tied, account) {
			tied = append(tied, account)
		}
	}
	return tied
}
