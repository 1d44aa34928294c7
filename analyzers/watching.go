package analyzers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/analyzers/catalog"
	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// watchSign is a reason, short of proof, to think that a workload watches the cluster.
type watchSign struct {
	text string
	// denied holds what it would watch, where a role says so.
	denied []rbac.Request
	marks  []Mark
}

func (a *audit) signOfWatching(account *account, workload *manifest.Workload) *watchSign {
	told := intentOf(a.Env, workload)
	if told.offline {
		return nil
	}
	told.namespaced = told.namespaced || told.confined || account.confinedByCatalog(workload)
	if sign := a.signInRoles(account, workload, told); sign != nil || told.confined || account.confinedByCatalog(workload) {
		return sign
	}
	if told.everywhere.Object != nil && account.Name != "default" && !account.clusterBound() {
		return &watchSign{text: "it is told to watch all namespaces", marks: []Mark{{Field: told.everywhere, Label: "this means all namespaces"}}}
	}
	if account.watchesMoreThanLocks() || account.uncertain(account.Namespace) {
		return nil
	}
	if locks := a.locksOf(account, workload); len(locks) > 0 {
		return &watchSign{text: "it elects a leader as a controller does", marks: []Mark{locks[0].mark}}
	}
	if account.object == nil || account.Name == "default" || account.clusterBound() || len(account.workloads) > crowd {
		return nil
	}
	return a.signOfClient(account, workload)
}

// signInRoles looks for a ClusterRole that was written for the workload and does not reach the cluster.
func (a *audit) signInRoles(account *account, workload *manifest.Workload, told intent) *watchSign {
	// To keep a workload to its namespace, a chart either binds the ClusterRole there or makes a Role of
	// it. One that has both meant the ClusterRole for more.
	if binding := a.narrowedBinding(account); binding != nil && (!told.namespaced || !told.confined && account.watchesByRole()) {
		return &watchSign{text: fmt.Sprintf("only %s binds %s", binding, binding.RoleRef()), denied: mostTelling(watchRights(binding.Role.Rights("")))}
	}
	for _, unbound := range a.unbound()[account] {
		if !slices.Contains(unbound.workloads, workload) || told.mentions("role", unbound.Name) {
			continue
		}
		// Where a Role gives the same rights in some namespace, the ClusterRole is for another mode.
		if !told.namespaced || !account.hasSomewhere(unbound.Role) {
			return &watchSign{text: fmt.Sprintf("%s is bound to nobody", unbound), denied: mostTelling(watchRights(unbound.Rights("")))}
		}
	}
	return nil
}

// hasSomewhere reports whether the account has the role's rights on resources in any one namespace.
func (c *account) hasSomewhere(role *rbac.Role) bool {
	return len(c.denied(role.Rights(manifest.Unknown))) == 0
}

func (c *account) confinedByCatalog(workload *manifest.Workload) bool {
	return slices.ContainsFunc(c.controllers, func(controller *catalog.Controller) bool {
		return controller.Workload == workload && len(controller.Scope.Namespaces) > 0
	})
}

// forLocks reports whether the binding's role is one for leader election, by its name or by its rules.
func forLocks(binding *rbac.Binding) bool {
	if strings.Contains(binding.RoleRef(), "leader") || strings.Contains(binding.RoleRef(), "election") {
		return true
	}
	takes := false
	for _, right := range binding.Rights() {
		if !slices.Contains([]string{"leases", "configmaps", "configmaps/status", "endpoints", "events"}, right.Resource) {
			return false
		}
		takes = takes || right.Resource == "leases" && right.Verb == "update"
	}
	return takes && binding.Namespace != ""
}

func letsWatch(binding *rbac.Binding) bool {
	return !forLocks(binding) && slices.ContainsFunc(watchRights(binding.Rights()), func(r rbac.Request) bool { return r.Resource != "leases" })
}

func (c *account) watchesMoreThanLocks() bool {
	return slices.ContainsFunc(c.access.Own(), letsWatch)
}

func (c *account) watchesByRole() bool {
	return slices.ContainsFunc(c.bindings, func(b *rbac.Binding) bool { return letsWatch(b) && b.Role.Namespace != "" })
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
