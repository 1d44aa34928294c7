package appset

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// maxRows is far above what one Argo CD serves, and stops a product of large lists early.
const maxRows = 50_000

type combination struct {
	Generators []generator `json:"generators"`
	MergeKeys  []string    `json:"mergeKeys"`
}

func (e *expansion) child(spec combination, i int, outer params) ([]params, error) {
	kinds := kindsOf(spec.Generators[i])
	if len(kinds) != 1 {
		return nil, fmt.Errorf("generators[%d] must be of one kind, and is of %d", i, len(kinds))
	}
	rows, err := e.generate(spec.Generators[i], kinds[0], outer)
	if err != nil {
		return nil, fmt.Errorf("generators[%d]: %w", i, err)
	}
	return rows, nil
}

func (e *expansion) matrix(spec combination) ([]params, error) {
	if len(spec.Generators) != 2 {
		return nil, fmt.Errorf("it needs two generators, and has %d", len(spec.Generators))
	}
	firsts, err := e.child(spec, 0, nil)
	if err != nil {
		return nil, err
	}
	var rows []params
	for _, first := range firsts {
		seconds, err := e.child(spec, 1, first)
		if err != nil {
			return nil, err
		}
		if len(rows)+len(seconds) > maxRows {
			return nil, fmt.Errorf("it makes more than the limit of %d Applications", maxRows)
		}
		for _, second := range seconds {
			row, err := e.pair(first, second)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// pair joins two rows of a matrix. With Go templates the first wins; without, they must agree.
func (e *expansion) pair(first, second params) (params, error) {
	if e.spec.GoTemplate {
		return overlay(second, first), nil
	}
	row := params{}
	for _, side := range []params{first, second} {
		for _, key := range slices.Sorted(maps.Keys(side)) {
			text := fmt.Sprint(side[key])
			if earlier, set := row[key]; set && earlier != text {
				return nil, fmt.Errorf("its generators give %q different values", key)
			}
			row[key] = text
		}
	}
	return row, nil
}

func (e *expansion) merge(spec combination) ([]params, error) {
	if len(spec.Generators) < 2 || len(spec.MergeKeys) == 0 {
		return nil, errors.New("it needs mergeKeys and at least two generators")
	}
	rows, places, err := e.keyedChild(spec, 0)
	if err != nil {
		return nil, err
	}
	for i := 1; i < len(spec.Generators); i++ {
		overrides, overridePlaces, err := e.keyedChild(spec, i)
		if err != nil {
			return nil, err
		}
		for key, from := range overridePlaces {
			if to, matched := places[key]; matched {
				rows[to] = overlay(rows[to], overrides[from])
			}
		}
	}
	return rows, nil
}

// keyedChild returns a generator's rows and their places by merge key. As in Argo CD, a key with dots
// does not reach into the nested rows of Go templates.
func (e *expansion) keyedChild(spec combination, i int) ([]params, map[string]int, error) {
	rows, err := e.child(spec, i, nil)
	if err != nil {
		return nil, nil, err
	}
	places := make(map[string]int, len(rows))
	for place, row := range rows {
		values := make([]any, len(spec.MergeKeys))
		for j, key := range spec.MergeKeys {
			values[j] = row[key]
		}
		key, err := json.Marshal(values)
		if err != nil {
			return nil, nil, err
		}
		if _, taken := places[string(key)]; taken {
			return nil, nil, fmt.Errorf("generators[%d] has two rows with the merge key %s", i, key)
		}
		places[string(key)] = place
	}
	return rows, places, nil
}
