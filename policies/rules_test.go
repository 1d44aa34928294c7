package policies

import (
	"strings"
	"testing"
)

func TestBuiltInPolicies(t *testing.T) {
	results, err := Test(t.Context(), builtInFiles("rules"), Limits{})
	if err != nil {
		t.Fatal(err)
	}
	tested := map[string]bool{}
	for _, result := range results {
		name, _, _ := strings.Cut(strings.TrimPrefix(result.Name, "kdrift.rules."), "_test.")
		tested[strings.ReplaceAll(name, "_", "-")] = true
		if result.Failure != "" {
			t.Errorf("%s: %s: %s\n%s", result.At, result.Name, result.Failure, result.Output)
		}
	}
	engine, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range engine.Rules() {
		if !tested[rule.Name] || !strings.HasPrefix(rule.Page, "# "+rule.Name+"\n") {
			t.Errorf("%s lacks its tests or its page", rule.Name)
		}
	}
}

func BenchmarkCompileBuiltIn(b *testing.B) {
	for b.Loop() {
		if _, err := compileBuiltIn(); err != nil {
			b.Fatal(err)
		}
	}
}
