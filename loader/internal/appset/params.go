package appset

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// params is one row of a generator, which makes one Application. Go templates read it nested; plain
// ones read strings under keys with dots.
type params = map[string]any

// addTexts puts a map of strings at a path in the row. It stays a map of strings for Go templates, in
// which a missing key of such a map is "" and not "<no value>".
func (e *expansion) addTexts(row params, texts map[string]string, path ...string) {
	switch {
	case len(texts) == 0:
	case !e.spec.GoTemplate:
		for key, text := range texts {
			row[strings.Join(path, ".")+"."+key] = text
		}
	case len(path) == 1:
		row[path[0]] = texts
	default:
		e.addTexts(mapAt(row, path[0]), texts, path[1:]...)
	}
}

func flatten(row params) map[string]string {
	flat := map[string]string{}
	flattenMap(flat, "", row)
	return flat
}

func flattenValue(flat map[string]string, key string, value any) {
	switch value := value.(type) {
	case map[string]any:
		flattenMap(flat, key+".", value)
	case map[string]string:
		flattenMap(flat, key+".", value)
	case []any:
		flattenList(flat, key+".", value)
	case []string:
		flattenList(flat, key+".", value)
	default:
		flat[key] = fmt.Sprint(value)
	}
}

func flattenMap[V any](flat map[string]string, prefix string, values map[string]V) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		flattenValue(flat, prefix+key, values[key])
	}
}

func flattenList[V any](flat map[string]string, prefix string, values []V) {
	for i, value := range values {
		flattenValue(flat, prefix+strconv.Itoa(i), value)
	}
}

// overlay merges mappings in depth, the upper one winning. It changes neither.
func overlay(lower, upper params) params {
	result := params{}
	maps.Copy(result, lower)
	for key, value := range upper {
		result[key] = overlayValue(lower[key], value)
	}
	return result
}

func overlayValue(lower, upper any) any {
	lowerTexts, lowerIsTexts := lower.(map[string]string)
	if upperTexts, ok := upper.(map[string]string); ok && lowerIsTexts {
		texts := maps.Clone(lowerTexts)
		maps.Copy(texts, upperTexts)
		return texts
	}
	if below, above := asParams(lower), asParams(upper); below != nil && above != nil {
		return overlay(below, above)
	}
	return upper
}

// asParams returns either kind of mapping as a row, and nil for anything else.
func asParams(value any) params {
	row, _ := value.(params)
	if texts, ok := value.(map[string]string); ok {
		row = make(params, len(texts))
		for key, text := range texts {
			row[key] = text
		}
	}
	return row
}
