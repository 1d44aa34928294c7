package analyzers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/analyzers/catalog"
	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/internal/tag"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// shortfall is what an account is known to need, by the catalog or by require:, and is refused.
type shortfall struct {
	account *account
	denied  []rbac.Request
	// workload is the first that needs it, or nil where nothing runs as the account.
	workload *manifest.Workload
	// reasons marks what calls for the rights.
	reasons []Mark
	// required is true where the configuration asks for them, and fatal where a controller cannot start without.
	required, fatal bool
}

// shortfalls returns the unexplained accounts that lack a right, either cluster-wide or within namespaces.
func (a *audit) shortfalls(clusterWide bool) []*shortfall {
	found := shortfalls{clusterWide: clusterWide, byAccount: map[rbac.Account]*shortfall{}}
	for _, account := range a.all {
		if a.explained[account.Account] == nil {
			for _, controller := range account.controllers {
				a.addUnmet(&found, account, controller)
			}
		}
	}
	for _, requirement := range a.Declared.Require {
		account, denied := a.unfulfilled(requirement)
		// A requirement is not excused by a guess at its cause.
		if earlier := a.explained[account.Account]; earlier != nil && earlier.Severity == Error {
			continue
		}
		reason := Mark{Label: fmt.Sprintf("require: %s can %s", account, requirement.Can), Location: &requirement.At}
		if s := found.add(account, denied, reason); s != nil {
			s.required = true
		}
	}
	return found.all
}

type shortfalls struct {
	clusterWide bool
	all         []*shortfall
	byAccount   map[rbac.Account]*shortfall
}

// add records those of the requests that are of the scope sought. It returns nil where there are none.
func (f *shortfalls) add(account *account, denied []rbac.Request, reason Mark) *shortfall {
	denied = slices.DeleteFunc(denied, func(r rbac.Request) bool { return (r.Namespace == "") != f.clusterWide })
	if len(denied) == 0 {
		return nil
	}
	s := f.byAccount[account.Account]
	if s == nil {
		s = &shortfall{account: account}
		f.all, f.byAccount[account.Account] = append(f.all, s), s
	}
	s.denied = append(s.denied, denied...)
	if !slices.ContainsFunc(s.reasons, func(m Mark) bool { return m.Label == reason.Label }) {
		s.reasons = append(s.reasons, reason)
	}
	return s
}

func (a *audit) addUnmet(found *shortfalls, account *account, controller *catalog.Controller) {
	// A kubeconfig gives it another identity, or another cluster.
	if hasKubeconfig(controller.Settings) {
		return
	}
	_, pinned := tag.Parse(manifest.ParseImage(controller.Container.Image).Tag)
	for _, need := range controller.Needs {
		denied := a.unmet(account, need)
		if len(denied) == 0 || a.rightsHandedOff(account) {
			continue
		}
		// Releases differ in what they watch, and hardly ever in that they do.
		bare := !account.watchesMoreThanLocks() || denied[0].Namespace == "" && account.blind()
		if !bare && !controller.InRange {
			continue
		}
		// An informer that may list but not watch does start, and then only polls.
		fatal := controller.InRange && (bare || pinned) && slices.ContainsFunc(denied, func(r rbac.Request) bool { return r.Verb != "watch" })
		if s := found.add(account, denied, needMark(controller, need)); s != nil {
			s.fatal, s.workload = s.fatal || fatal, cmp.Or(s.workload, controller.Workload)
		}
	}
}

// unmet returns the requests of a need that the account is refused.
func (a *audit) unmet(account *account, need catalog.Need) []rbac.Request {
	namespaces := need.Scope.Namespaces
	if resource, known := a.Env.Resources.ByPlural(need.Group, strings.Split(need.Resource, "/")[0]); need.Scope.ClusterWide() || known && !resource.Namespaced {
		namespaces = []string{""}
	} else if need.Scope.Unknown {
		namespaces = []string{manifest.Unknown}
	}
	var requests []rbac.Request
	for _, namespace := range namespaces {
		for _, verb := range need.Verbs {
			requests = append(requests, rbac.Request{Verb: verb, Group: need.Group, Resource: need.Resource, Namespace: namespace})
		}
	}
	return account.denied(requests)
}

func needMark(controller *catalog.Controller, need catalog.Need) Mark {
	if need.From.Object != nil {
		return Mark{Field: need.From, Label: fmt.Sprintf("%s makes %s watch %s", need.From.Object, controller.Name, need.Resource)}
	}
	mark := Mark{Field: controller.Container.Get("image"), Label: controller.Name + " needs these rights to start"}
	if need.Scope.SetAt.Object != nil {
		mark.Field, mark.Label = need.Scope.SetAt, controller.Name+" is told to watch "+namespaceName(need.Scope.Namespaces[0])
	}
	if !controller.InRange {
		mark.Label += fmt.Sprintf(" (known of versions %s)", controller.Versions)
	}
	return mark
}

// unfulfilled returns the required account and what it is refused. The configuration has checked the question.
func (a *audit) unfulfilled(requirement Requirement) (*account, []rbac.Request) {
	id := rbac.Account{Namespace: requirement.Namespace, Name: requirement.Account}
	account := a.describe(id, &manifest.Object{Source: &manifest.Source{}})
	question, err := rbac.ParseQuestion(strings.Fields(requirement.Can))
	if err != nil {
		return account, nil
	}
	question.User = id.User()
	return account, account.denied(question.Requests(a.Env.Resources))
}

// finding words the shortfall. The rules add the help.
func (s *shortfall) finding(a *audit, where string) *Finding {
	account, lines := s.account, rbac.Describe(s.denied[:1])
	finding := &Finding{Severity: Error, Key: account.Name, Notes: deniedNotes(account.Account, s.denied)}
	marks := s.reasons
	if s.workload != nil {
		marks = slices.Concat(runsAsFirst(s.workload, account), marks)
		finding.Message = fmt.Sprintf("%s will fail on restart: %s cannot %s%s", s.workload.Name, account, lines[0], where)
	} else {
		marks = slices.Concat(marks, runsAs(account.workloads))
		finding.Message = fmt.Sprintf("%s is required to %s%s, and cannot", account, lines[0], where)
	}
	finding.At, finding.Related = marks[0], marks[1:]
	if !s.required && (!s.fatal || account.likelyBoundElsewhere()) {
		finding.Severity = Warning
		finding.Message = strings.Replace(finding.Message, " will fail ", " is likely to fail ", 1)
	}
	finding.Related = append(finding.Related, a.unlisted().marks(account)...)
	a.oneRuleShort[account] = account.watchesMoreThanLocks() && (s.denied[0].Namespace != "" || !account.blind())
	return a.explain(finding, account.Account)
}

// neededFirst orders refused rights for a note: those that the account's controllers need come first.
func (c *account) neededFirst(denied []rbac.Request) []rbac.Request {
	var needed []rbac.Request
	for _, controller := range c.controllers {
		for _, need := range controller.Needs {
			for _, request := range denied {
				if request.Group == need.Group && request.Resource == need.Resource && slices.Contains(need.Verbs, request.Verb) {
					needed = append(needed, request)
				}
			}
		}
	}
	return append(needed, mostTelling(denied)...)
}
