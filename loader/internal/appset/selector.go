package appset

import (
	"fmt"
	"slices"
)

// selector is a label selector whose values may be any text, such as a server's URL.
type selector struct {
	MatchLabels      map[string]string `json:"matchLabels"`
	MatchExpressions []struct {
		Key      string   `json:"key"`
		Operator string   `json:"operator"`
		Values   []string `json:"values"`
	} `json:"matchExpressions"`
}

func (s selector) empty() bool { return len(s.MatchLabels)+len(s.MatchExpressions) == 0 }

func (s selector) validate() error {
	for _, expression := range s.MatchExpressions {
		if !slices.Contains([]string{"In", "NotIn", "Exists", "DoesNotExist"}, expression.Operator) {
			return fmt.Errorf("selector: the operator %q is none of In, NotIn, Exists and DoesNotExist", expression.Operator)
		}
	}
	return nil
}

func (s selector) matches(labels map[string]string) bool {
	for key, want := range s.MatchLabels {
		if value, exists := labels[key]; !exists || value != want {
			return false
		}
	}
	for _, expression := range s.MatchExpressions {
		value, holds := labels[expression.Key]
		if expression.Operator == "In" || expression.Operator == "NotIn" {
			holds = holds && slices.Contains(expression.Values, value)
		}
		if holds != (expression.Operator == "In" || expression.Operator == "Exists") {
			return false
		}
	}
	return true
}
