package compare

import (
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// pair is one object on both sides. Either is nil for an object that has no partner.
type pair struct{ a, b *manifest.Object }

// identity is what two objects must share to be paired. One with no name pairs with nothing.
type identity struct {
	kind            manifest.GroupKind
	namespace, name string
}

// namer gives the name that an object of one side is paired by.
type namer func(*side, *manifest.Object) string

// pairObjects tries ever looser names, so that a loose match never takes a better one's partner.
func pairObjects(a, b *side, sameCluster bool) []pair {
	pairBy(a, b, true, func(_ *side, o *manifest.Object) identity { return identity{o.GroupKind(), o.Namespace, o.Name} })
	namers := []namer{func(_ *side, o *manifest.Object) string { return withoutHash(o) }}
	if !sameCluster {
		namers = append(namers, withoutEnvironment, byOrigin)
	}
	for _, name := range namers {
		pairByName(a, b, name)
	}
	if name, found := withoutAffixes(a, b); found {
		namers = append(namers, name)
		pairByName(a, b, name)
	}
	// Namesakes in several namespaces are told apart by where their neighbours went.
	moved := movedNamespaces(pairsOf(a, b))
	for _, name := range namers {
		pairBy(a, b, false, func(s *side, o *manifest.Object) identity {
			if to, ok := moved[o.Namespace]; ok && s == a {
				return identity{o.GroupKind(), to, name(s, o)}
			}
			if to, ok := moved[o.Name]; ok && s == a && o.Is(manifest.Namespace) && !sameCluster {
				return identity{kind: o.GroupKind(), name: to}
			}
			return identity{o.GroupKind(), o.Namespace, name(s, o)}
		})
	}
	return pairsOf(a, b)
}

func pairsOf(a, b *side) []pair {
	var pairs []pair
	for _, object := range b.objects {
		if partner := b.partner[object]; partner != nil {
			pairs = append(pairs, pair{partner, object})
			a.covered[partner.Namespace], b.covered[object.Namespace] = true, true
		}
	}
	return pairs
}

// pairByName looks in the same namespace, then in a like-named one, and then anywhere.
func pairByName(a, b *side, name namer) {
	for _, where := range []func(*side, string) string{
		func(_ *side, namespace string) string { return namespace },
		(*side).withoutOwnWords,
		func(*side, string) string { return "" },
	} {
		pairBy(a, b, false, func(s *side, o *manifest.Object) identity {
			return identity{o.GroupKind(), where(s, o.Namespace), name(s, o)}
		})
	}
}

// pairBy pairs the objects that alone have an identity on each side. With inOrder, several pair one by one.
func pairBy(a, b *side, inOrder bool, identify func(*side, *manifest.Object) identity) {
	group := func(s *side) map[identity][]*manifest.Object {
		groups := map[identity][]*manifest.Object{}
		for _, object := range s.unpaired() {
			// What a cluster made is no stand-in for an object of Git.
			if id := identify(s, object); inOrder || id.name != "" && !madeByCluster(object) {
				groups[id] = append(groups[id], object)
			}
		}
		return groups
	}
	right := group(b)
	for id, left := range group(a) {
		if inOrder || len(left) == 1 && len(right[id]) == 1 {
			for i := range min(len(left), len(right[id])) {
				a.partner[left[i]], b.partner[right[id][i]] = right[id][i], left[i]
			}
		}
	}
}

// withoutHash drops the suffix of kustomize's generators: ten hexadecimal digits, of which 0, 1, 3, a and e are spelt otherwise.
func withoutHash(object *manifest.Object) string {
	const length, alphabet = 10, "2456789bcdfghkmt"
	cut := len(object.Name) - length - 1
	if (object.Is(manifest.ConfigMap) || object.Is(manifest.Secret)) &&
		cut > 0 && object.Name[cut] == '-' && strings.Trim(object.Name[cut+1:], alphabet) == "" {
		return object.Name[:cut]
	}
	return object.Name
}

func withoutEnvironment(s *side, object *manifest.Object) string {
	// The dash keeps a name that is only the environment's from being none.
	return "-" + s.withoutOwnWords(withoutHash(object))
}

// withoutOwnWords drops the words of the environment's name, which may be cut short: prod for production.
func (s *side) withoutOwnWords(name string) string {
	own := words(s.Env.Name)
	return strings.Join(slices.DeleteFunc(words(name), func(word string) bool {
		return slices.ContainsFunc(own, func(part string) bool { return part == word || len(word) >= 3 && strings.HasPrefix(part, word) })
	}), "-")
}

func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_./", r) })
}

// byOrigin pairs what one document of a shared base, or one template of a chart, became.
func byOrigin(_ *side, object *manifest.Object) string {
	if at := object.Origin.At; at.File != "" && object.Source.Type != manifest.Manifests {
		return at.String()
	}
	return ""
}

// movedNamespaces returns the namespaces of side A whose objects mostly make up one other namespace of side B.
func movedNamespaces(pairs []pair) map[string]string {
	together, inA, inB := map[[2]string]int{}, map[string]int{}, map[string]int{}
	for _, p := range pairs {
		together[[2]string{p.a.Namespace, p.b.Namespace}]++
		inA[p.a.Namespace]++
		inB[p.b.Namespace]++
	}
	moved := map[string]string{}
	for both, n := range together {
		if from, to := both[0], both[1]; from != to && from != "" && to != "" && 2*n > inA[from] && 2*n > inB[to] {
			moved[from] = to
		}
	}
	return moved
}
