package analyzers

import (
	"fmt"

	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Weigh settles the findings that rest on an absence. It drops those whose missing object is declared
// external, and lowers by one step those whose missing object a skipped source could supply.
func Weigh(pass *Pass, findings []Finding) []Finding {
	weighed := make([]Finding, 0, len(findings))
	for _, finding := range findings {
		if missing := finding.Missing; missing != nil {
			if pass.Declared.IsExternal(missing.Kind, missing.Namespace, missing.Name) {
				continue
			}
			finding = doubted(finding, suppliers(pass.Env, missing))
			finding = completed(finding, pass)
		}
		weighed = append(weighed, unproven(finding))
	}
	return weighed
}

// suppliers returns the skipped sources that could hold the object.
func suppliers(env *manifest.Environment, missing *Missing) []string {
	var sources []string
	anywhere := missing.Namespace == "" || !manifest.Stated(missing.Namespace)
	for _, skip := range env.Skipped {
		if anywhere || skip.Namespace == "" || skip.Namespace == missing.Namespace || !manifest.Stated(skip.Namespace) {
			sources = append(sources, skip.Source)
		}
	}
	if env.Fragment {
		sources = append(sources, "the rest of the cluster, of which this is a part")
	}
	return sources
}

// completed lowers an error whose missing account is in another environment that runs nothing. That is
// no cluster of its own, but a part that is applied first, as cluster-scoped resources often are.
func completed(finding Finding, pass *Pass) Finding {
	missing := finding.Missing
	if finding.Severity != Error || missing.Kind != manifest.ServiceAccount.Kind {
		return finding
	}
	for _, sibling := range pass.Siblings {
		if len(sibling.Env.Workloads) == 0 && accountsIn.of(sibling).objects[rbac.Account{Namespace: missing.Namespace, Name: missing.Name}] != nil {
			finding.Severity = Warning
			finding.Message += ", unless " + sibling.Env.Name + " is applied first"
			break
		}
	}
	return finding
}

// unproven lowers an error about an object that was rendered without some of its values.
func unproven(finding Finding) Finding {
	for _, mark := range append([]Mark{finding.At}, finding.Related...) {
		if object := mark.Field.Object; finding.Severity == Error && object != nil && object.Source.Partial != "" {
			finding.Severity, finding.Fix = Warning, nil
			finding.Notes = append([]Note{{Label: "unknown", Text: object.Source.Partial}}, finding.Notes...)
		}
	}
	return finding
}

func doubted(finding Finding, suppliers []string) Finding {
	if len(suppliers) == 0 || finding.Severity == Info {
		return finding
	}
	if finding.Severity == Error {
		finding.Severity = Warning
	} else {
		finding.Severity = Info
	}
	which := suppliers[0]
	if more := len(suppliers) - 1; more > 0 {
		which += fmt.Sprintf(", and %d more", more)
	}
	finding.Message += ", unless a skipped source supplies the " + finding.Missing.Kind
	finding.Notes = append([]Note{{Label: "skipped", Text: which}}, finding.Notes...)
	// With part of the environment unseen, no edit is the one right answer.
	finding.Fix = nil
	return finding
}
