// Package suggest names what a mistyped word probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known word that is most like the given one. There must be one.
func Nearest(word string, known []string) string {
	distance := func(other string) int {
		return levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(other))
	}
	return slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
}

// Unknown returns the error for a word that is not among the known ones of its sort.
func Unknown(sort, word string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q", sort, word)
	}
	return fmt.Errorf("unknown %s %q; did you mean %q?", sort, word, Nearest(word, known))
}
