package compare

import (
	"cmp"
	"slices"

	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// twins is the workloads that run as one account on this side, and as one account on the other.
type twins struct {
	own, other []*manifest.Workload
}

func (c *comparison) compareRights() {
	for _, sides := range [][2]*side{{c.a, c.b}, {c.b, c.a}} {
		own, other := sides[0], sides[1]
		needs := startupNeeds(other)
		for _, group := range twinsOf(own) {
			if rights, found := onlyHere(own, other, group, needs); found {
				c.result.Rights = append(c.result.Rights, rights)
			}
		}
	}
	slices.SortStableFunc(c.result.Rights, func(x, y Rights) int { return cmp.Compare(min(len(y.Needed), 1), min(len(x.Needed), 1)) })
}

func twinsOf(s *side) []*twins {
	var groups []*twins
	index := map[[2]rbac.Account]*twins{}
	for _, object := range s.objects {
		if s.partner[object] == nil || madeByCluster(object) {
			continue
		}
		own, other := object.Workload(), s.partner[object].Workload()
		if own == nil || other == nil || !manifest.Known(own.Account) || !manifest.Known(other.Account) {
			continue
		}
		accounts := [2]rbac.Account{rbac.AccountOf(own), rbac.AccountOf(other)}
		if index[accounts] == nil {
			index[accounts] = &twins{}
			groups = append(groups, index[accounts])
		}
		group := index[accounts]
		group.own, group.other = append(group.own, own), append(group.other, other)
	}
	return groups
}

// startupNeeds returns, by workload, what the catalog says that it needs.
func startupNeeds(s *side) map[*manifest.Object][]rbac.Request {
	needs := map[*manifest.Object][]rbac.Request{}
	for _, controller := range s.Controllers() {
		for _, need := range controller.Needs {
			namespaces := need.Scope.Namespaces
			if need.Scope.ClusterWide() {
				namespaces = []string{""}
			}
			for _, namespace := range namespaces {
				for _, verb := range need.Verbs {
					needs[controller.Workload.Object] = append(needs[controller.Workload.Object],
						rbac.Request{Verb: verb, Group: need.Group, Resource: need.Resource, Namespace: namespace})
				}
			}
		}
	}
	return needs
}

// onlyHere compares effective rights, so that a role that was split, renamed or bound anew changes nothing.
func onlyHere(own, other *side, group *twins, needs map[*manifest.Object][]rbac.Request) (Rights, bool) {
	here, there := group.own[0], group.other[0]
	has, otherHas := own.Authorizer().Workload(here), other.Authorizer().Workload(there)
	rights := Rights{Side: own.name, Account: rbac.AccountOf(here).String()}
	var lacked, needed []rbac.Request
	for _, request := range has.Rights() {
		if allowsInOwnTerms(otherHas.Allows, request, own.renames, here.Namespace, there.Namespace) {
			continue
		}
		through := has.Why(request)
		if through == nil || other.omits(through.Object) || !through.Role.BuiltIn() && other.omits(through.Role.Object) {
			continue
		}
		lacked = append(lacked, request)
		if ref := refOf(through.Object); !slices.Contains(rights.Through, ref) {
			rights.Through = append(rights.Through, ref)
		}
	}
	if len(lacked) == 0 {
		return rights, false
	}
	seen := map[rbac.Request]bool{}
	for i, workload := range group.own {
		rights.Workloads = append(rights.Workloads, refOf(workload.Object))
		for _, need := range otherHas.Denied(needs[group.other[i].Object]) {
			if !seen[need] && allowsInOwnTerms(has.Allows, need, other.renames, there.Namespace, here.Namespace) {
				needed, seen[need] = append(needed, need), true
			}
		}
	}
	rights.Needed, rights.Others = describe(needed), describe(mostTellingFirst(slices.DeleteFunc(lacked, func(r rbac.Request) bool { return seen[r] })))
	return rights, true
}

// allowsInOwnTerms puts a right of a workload in the namespace from to its twin in the namespace to.
func allowsInOwnTerms(allows func(rbac.Request) bool, request rbac.Request, renames renames, from, to string) bool {
	if !manifest.Known(request.Name + request.Namespace) {
		return true
	}
	namespaces := []string{request.Namespace}
	if request.Namespace == from {
		// A right that stayed behind in the old namespace is of no use to a workload that moved.
		namespaces = []string{to}
	} else if moved, ok := renames.namespaces[request.Namespace]; ok {
		namespaces = append(namespaces, moved)
	}
	for _, name := range []string{request.Name, renames.translate(request.Name)} {
		for _, namespace := range namespaces {
			if request.Name, request.Namespace = name, namespace; allows(request) {
				return true
			}
		}
	}
	return false
}

// mostTellingFirst leads with the targets that can be watched cluster-wide, which controllers do at start-up.
func mostTellingFirst(requests []rbac.Request) []rbac.Request {
	watched := map[string]int{}
	for _, r := range requests {
		if r.Namespace == "" && (r.Verb == "watch" || r.Verb == "list" || r.Verb == "*") {
			watched[r.Target()] = 1
		}
	}
	slices.SortStableFunc(requests, func(x, y rbac.Request) int { return watched[y.Target()] - watched[x.Target()] })
	return requests
}

func describe(requests []rbac.Request) []string {
	return append([]string{}, rbac.Describe(requests)...)
}
