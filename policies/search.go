package policies

import (
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// search returns the scalars whose text or key holds one of some words. Rego's walk would convert every
// manifest to do so.
func (v *view) search(args []*ast.Term) (any, error) {
	words, err := decode[[]string](args[0])
	if err != nil {
		return nil, err
	}
	holds := func(text string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	hits := []any{}
	for _, object := range v.pass.Env.Objects {
		if object.Is(manifest.CustomResourceDefinition) || object.Is(manifest.Secret) || !mentions(object.Get().Raw(), holds) {
			continue
		}
		object.Get().Walk(func(field manifest.Field) {
			if holds(field.Text()) || holds(field.Path.Last()) {
				hits = append(hits, fields{"object": v.id(object), "path": steps(field), "text": field.Text()})
			}
		})
	}
	return hits, nil
}

// mentions is the quick test, in no order, that spares most objects the sorted walk.
func mentions(value any, holds func(string) bool) bool {
	switch value := value.(type) {
	case fields:
		for key, child := range value {
			if holds(key) || mentions(child, holds) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(value, func(child any) bool { return mentions(child, holds) })
	case string:
		return holds(value)
	}
	return false
}

// differences takes two objects, and returns the paths at which their manifests differ. Secrets' values
// are compared, though not shown. What is unknown differs from nothing.
func (v *view) differences(args []*ast.Term) (any, error) {
	var bodies [2]any
	for i := range bodies {
		object, err := v.object(objectID(text(args[i])))
		if err != nil {
			return nil, err
		}
		if bodies[i] = visible(object); object.Is(manifest.Secret) {
			bodies[i] = object.Get().Raw()
		}
	}
	return differ([]any{}, nil, bodies[0], bodies[1]), nil
}

func differ(paths, path []any, a, b any) []any {
	if unknown(a) || unknown(b) {
		return paths
	}
	mapA, isMapA := a.(fields)
	mapB, isMapB := b.(fields)
	listA, isListA := a.([]any)
	listB, isListB := b.([]any)
	switch {
	case (isMapA || a == nil) && (isMapB || b == nil):
		keys := slices.AppendSeq(slices.Collect(maps.Keys(mapA)), maps.Keys(mapB))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			paths = differ(paths, append(path, key), mapA[key], mapB[key])
		}
	case (isListA || a == nil) && (isListB || b == nil) && len(listA) == len(listB):
		for i := range listA {
			paths = differ(paths, append(path, i), listA[i], listB[i])
		}
	case isMapA || isMapB || isListA || isListB || a != b:
		paths = append(paths, slices.Clone(path))
	}
	return paths
}

func unknown(value any) bool {
	text, _ := value.(string)
	return !manifest.Known(text)
}
