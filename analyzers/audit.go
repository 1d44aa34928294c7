package analyzers

import (
	"sync"

	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// audit is one run of the permission rules. They run together, in the order of causes, so that what one
// has explained the next does not report again.
type audit struct {
	*Pass
	*accounts
	ties *ties
	// explained holds the first finding about each account's rights.
	explained map[rbac.Account]*Finding
	// oneRuleShort holds the accounts that are bound and were reported for what a role lacks. That says
	// nothing of their lock.
	oneRuleShort map[*account]bool
	// misbound holds the bindings that have been reported.
	misbound map[*rbac.Binding]bool
	unbound  func() map[*account][]unboundRole
	unlisted func() unlistedObjects
	deleted  func() deletions
	roles    func() roleIndex
	prefixed func() map[sourceName][]*account
	handOffs map[*manifest.Source]handOffs
}

// causes holds the permission rules, the deepest cause first.
var causes = []struct {
	rule  string
	check func(*audit) []*Finding
}{
	{"missing-service-account", (*audit).missingAccounts},
	{"subject-namespace", (*audit).subjectNamespaces},
	{"unknown-subject", (*audit).unknownSubjects},
	{"dangling-role-ref", (*audit).danglingRoleRefs},
	{"missing-cluster-binding", (*audit).missingClusterBindings},
	{"missing-permission", (*audit).missingPermissions},
	{"leader-election", (*audit).lostLocks},
	{"unlisted-file", (*audit).unlistedFiles},
	{"ineffective-role-binding", (*audit).ineffectiveBindings},
	{"lost-permission", (*audit).lostPermissions},
	{"permission-drift", (*audit).permissionDrifts},
}

var audits = analysis[map[string][]*Finding]{func(pass *Pass) map[string][]*Finding {
	a := &audit{
		Pass: pass, accounts: accountsIn.of(pass), ties: newTies(pass.Env),
		explained: map[rbac.Account]*Finding{}, misbound: map[*rbac.Binding]bool{},
		oneRuleShort: map[*account]bool{}, handOffs: map[*manifest.Source]handOffs{},
	}
	a.unbound, a.unlisted = sync.OnceValue(a.findUnbound), sync.OnceValue(a.findUnlisted)
	a.deleted, a.roles, a.prefixed = sync.OnceValue(a.findDeletions), sync.OnceValue(a.indexRoles), sync.OnceValue(a.indexPrefixed)
	findings := map[string][]*Finding{}
	for _, cause := range causes {
		findings[cause.rule] = cause.check(a)
	}
	return findings
}}

// audited makes a rule of one of the causes.
func audited(name string, severity Severity, summary string) Rule {
	return Rule{Name: name, Severity: severity, Summary: summary, run: func(pass *Pass) []Finding {
		var findings []Finding
		for _, finding := range audits.of(pass)[name] {
			findings = append(findings, *finding)
		}
		return findings
	}}
}

// explain records that the finding accounts for whatever else the account lacks.
func (a *audit) explain(finding *Finding, account rbac.Account) *Finding {
	if a.explained[account] == nil {
		a.explained[account] = finding
	}
	return finding
}

// eachUnexplained collects what a check finds of the accounts that have no finding yet.
func (a *audit) eachUnexplained(check func(*account) *Finding) []*Finding {
	var findings []*Finding
	for _, account := range a.all {
		if a.explained[account.Account] != nil {
			continue
		}
		if finding := check(account); finding != nil {
			findings = append(findings, a.explain(finding, account.Account))
		}
	}
	return findings
}
