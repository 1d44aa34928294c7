package analyzers

import (
	"embed"
	"strings"
)

// Rule is one kind of fault.
type Rule struct {
	Name string
	// Summary says in a line what the rule finds.
	Summary string
	// Severity is the highest that the rule reports.
	Severity Severity
	// Page is the rule's documentation, in Markdown.
	Page string
	run  func(*Pass) []Finding
}

// Each rule's page lies beside its file, under the same name.
//
//go:embed *.md
var pages embed.FS

// Rules returns the rules that are written in Go.
func Rules() []Rule {
	all := make([]Rule, len(rules))
	for i, rule := range rules {
		// A test checks that every rule has its page.
		page, _ := pages.ReadFile(strings.ReplaceAll(rule.Name, "-", "_") + ".md")
		rule.Page = string(page)
		all[i] = rule
	}
	return all
}

// Run applies every rule to the pass's environment.
func Run(pass *Pass) []Finding {
	var findings []Finding
	for _, rule := range rules {
		for _, finding := range rule.run(pass) {
			finding.Rule = rule.Name
			findings = append(findings, finding)
		}
	}
	return findings
}
