package analyzers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/analyzers/catalog"
	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

var missingClusterBinding = audited("missing-cluster-binding", Error, "A workload watches the whole cluster, and no ClusterRoleBinding lets it")

func (a *audit) missingClusterBindings() []*Finding {
	var findings []*Finding
	for _, shortfall := range a.shortfalls(true) {
		finding := shortfall.finding(a, " cluster-wide")
		a.adviseClusterBinding(finding, shortfall.account, shortfall.denied)
		findings = append(findings, finding)
	}
	return append(findings, a.eachUnexplained(a.likelyUnbound)...)
}

// likelyUnbound looks, with no catalog entry to go by, for a sign that an account which can watch nothing
// cluster-wide was meant to.
func (a *audit) likelyUnbound(account *account) *Finding {
	if !account.blind() || a.rightsHandedOff(account) || len(a.unlisted().bindings[account]) > 0 {
		return nil
	}
	for _, workload := range account.workloads {
		if !lasting(workload) || account.confinedByCatalog(workload) {
			continue
		}
		told := intentOf(a.Env, workload)
		if told.confined || told.offline {
			continue
		}
		if why, denied, sign := a.signOfWatching(account, workload, told); why != "" {
			marks := runsAsFirst(workload, account)
			finding := &Finding{
				Severity: Warning, At: marks[0], Related: append(marks[1:], sign...), Key: account.Name,
				Message: fmt.Sprintf("%s is likely to fail on restart: %s can watch nothing cluster-wide, and %s", workload.Name, account, why),
				Notes:   deniedNotes(account.Account, denied),
			}
			a.adviseClusterBinding(finding, account, denied)
			return finding
		}
	}
	return nil
}

func (c *account) confinedByCatalog(workload *manifest.Workload) bool {
	return slices.ContainsFunc(c.controllers, func(controller *catalog.Controller) bool {
		return controller.Workload == workload && len(controller.Scope.Namespaces) > 0
	})
}

func (a *audit) signOfWatching(account *account, workload *manifest.Workload, told intent) (why string, denied []rbac.Request, sign []Mark) {
	if binding := a.narrowedBinding(account); binding != nil && !told.namespaced {
		return fmt.Sprintf("only %s binds %s", binding, binding.RoleRef()), mostTelling(watchRights(binding.Role.Rights(""))), nil
	}
	for _, unbound := range a.unbound()[account] {
		// Where a Role gives the same rights in its namespace, the ClusterRole is for another mode.
		if slices.Contains(unbound.workloads, workload) && !told.mentions(unbound.Name) &&
			(!told.namespaced || len(account.denied(watchRights(unbound.Rights(account.Namespace)))) > 0) {
			return fmt.Sprintf("%s is bound to nobody", unbound), mostTelling(watchRights(unbound.Rights(""))), nil
		}
	}
	if told.everywhere.Object != nil && account.Name != "default" {
		return "it is told to watch all namespaces", nil, []Mark{{Field: told.everywhere, Label: "this means all namespaces"}}
	}
	if locks := a.locksOf(account, workload); len(locks) > 0 && !account.watchesMoreThanLocks() && !account.uncertain(account.Namespace) {
		return "it elects a leader as a controller does", nil, []Mark{locks[0].mark}
	}
	return "", nil, nil
}

func (c *account) watchesMoreThanLocks() bool {
	for _, binding := range c.access.Bindings() {
		forLocks := strings.Contains(binding.RoleRef(), "leader") || strings.Contains(binding.RoleRef(), "election")
		if !forLocks && slices.ContainsFunc(watchRights(binding.Rights()), func(r rbac.Request) bool { return r.Resource != "leases" }) {
			return true
		}
	}
	return false
}

// narrowedBinding returns the RoleBinding that keeps one of the repository's ClusterRoles to the account's
// own namespace. A role that is bound in other namespaces too is meant to be handed out that way.
func (a *audit) narrowedBinding(account *account) *rbac.Binding {
	var narrowed *rbac.Binding
	for _, subject := range account.namingSubjects() {
		binding, role := subject.Binding, subject.Binding.Role
		if binding.Namespace == "" || role == nil || role.Namespace != "" || role.BuiltIn() || forPeople(role, account) || len(watchRights(role.Rights(""))) == 0 {
			continue
		}
		if !binding.MayBeIn(account.Namespace, account.namedBy) {
			return nil
		}
		if narrowed == nil && role.Source == account.namedBy.Source {
			narrowed = binding
		}
	}
	return narrowed
}

// unboundRole is a ClusterRole with list or watch that nothing binds, with the workloads tied to it.
type unboundRole struct {
	*rbac.Role
	workloads []*manifest.Workload
	by        tie
}

func (a *audit) findUnbound() map[*account][]unboundRole {
	bound, unbound := a.boundRoles(), map[*account][]unboundRole{}
	for _, object := range a.Env.OfKind(manifest.ClusterRole) {
		role := a.rbac.Role(object)
		if bound[role] || a.rbac.BuiltInRole(role.Name) != nil || len(watchRights(role.Rights(""))) == 0 {
			continue
		}
		workloads, by := a.ties.of(object)
		for _, account := range a.tiedAccounts(workloads) {
			// Many pods run as default without ever calling the API.
			if !forPeople(role, account) && (account.Name != "default" || by == namesake) {
				unbound[account] = append(unbound[account], unboundRole{role, workloads, by})
			}
		}
	}
	for _, roles := range unbound {
		slices.SortFunc(roles, func(a, b unboundRole) int {
			if a.by != b.by {
				return int(b.by - a.by)
			}
			return strings.Compare(a.Name, b.Name)
		})
	}
	return unbound
}

// forPeople reports whether the role is there for users to be given, or to be part of another.
func forPeople(role *rbac.Role, account *account) bool {
	if role.Aggregated || slices.ContainsFunc(role.Get("metadata", "labels").Keys(), func(key string) bool { return strings.Contains(key, "aggregate-to") }) {
		return true
	}
	own := nameWords(account.Name)
	return slices.ContainsFunc(nameWords(role.Name), func(word string) bool {
		return slices.Contains([]string{"view", "viewer", "edit", "editor", "admin", "user", "users"}, word) && !slices.Contains(own, word)
	})
}

// adviseClusterBinding adds the role that would grant what is denied, if there is one, and the help.
func (a *audit) adviseClusterBinding(finding *Finding, account *account, denied []rbac.Request) {
	finding.Missing = &Missing{Kind: "ClusterRoleBinding"}
	external := orExternal("ClusterRoleBinding", "", account.Name)
	grants := func(role *rbac.Role) bool {
		return len(denied) > 0 && role != nil && role.Namespace == "" && role.Allows(denied[0])
	}
	for _, subject := range account.namingSubjects() {
		if binding := subject.Binding; binding.Namespace != "" && grants(binding.Role) {
			a.misbound[binding] = true
			finding.Related = append(finding.Related, Mark{
				Field: binding.Get("kind"), Label: fmt.Sprintf("%s grants %s in one namespace only", binding, binding.RoleRef()),
			})
			finding.Help = "Tell the workload to watch one namespace, or bind the role cluster-wide:\n" + bindingYAML(account.Account, "", "ClusterRole", binding.Role.Name) + external
			return
		}
	}
	for _, unbound := range a.unbound()[account] {
		if grants(unbound.Role) {
			finding.Related = append(finding.Related, nameMark(unbound.Object, "has the rights, and is bound to nobody"))
			finding.Help = "Bind the role:\n" + bindingYAML(account.Account, "", "ClusterRole", unbound.Name) + external
			return
		}
	}
	if len(denied) == 0 {
		finding.Help = "Create a ClusterRole with what the workload watches, and bind it:\n" + bindingYAML(account.Account, "", "ClusterRole", account.Name) + external
		return
	}
	adviseRules(finding, account, denied)
	finding.Help += external
}
