package discover

import (
	"fmt"
	"testing"
)

// Each overlay includes the two before it, so there are billions of ways up from the first.
func TestOverlaysThatIncludeSeveralSiblingsAreAllEnvironments(t *testing.T) {
	var all []*kustomization
	for i := range 60 {
		k := &kustomization{dir: fmt.Sprint("overlays/e", i), bases: all[max(0, i-2):]}
		for _, base := range k.bases {
			base.includedBy = append(base.includedBy, k)
		}
		all = append(all, k)
	}
	if !all[0].onlySiblingsInclude(map[*kustomization]bool{}) {
		t.Error("the first is taken for a base")
	}
	all[59].includedBy = all[:1]
	if all[0].onlySiblingsInclude(map[*kustomization]bool{}) {
		t.Error("a cycle is taken for environments")
	}
}
