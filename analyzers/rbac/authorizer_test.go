package rbac

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/internal/manifesttest"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

func environment(t manifesttest.T, documents ...string) *manifest.Environment {
	source := &manifest.Source{Path: "app", Objects: manifesttest.Objects(t, documents...)}
	return manifest.NewEnvironment("test", []*manifest.Source{source}, nil)
}

func object(kind, metadata, rest string) string {
	return fmt.Sprintf("{apiVersion: rbac.authorization.k8s.io/v1, kind: %s, metadata: {%s}, %s}", kind, metadata, rest)
}

func binding(kind, metadata, role, subjects string) string {
	roleKind, name, _ := strings.Cut(role, "/")
	return object(kind, metadata, fmt.Sprintf("roleRef: {kind: %s, name: %q}, subjects: [%s]", roleKind, name, subjects))
}

func ask(t manifesttest.T, authorizer *Authorizer, env *manifest.Environment, line string) bool {
	question, err := ParseQuestion(strings.Fields(line))
	if err != nil {
		t.Fatal(err)
	}
	return len(authorizer.User(question.User, question.Groups...).Denied(question.Requests(env.Resources))) == 0
}

const api = "{kind: ServiceAccount, name: api, namespace: apps}"

func shop(t *testing.T) *manifest.Environment {
	return environment(t,
		object("ClusterRole", "name: widgets, labels: {rbac.authorization.k8s.io/aggregate-to-view: 'true'}",
			"rules: [{apiGroups: [example.com], resources: [widgets], verbs: [list]}]"),
		binding("RoleBinding", "name: edit, namespace: apps", "ClusterRole/edit", "{kind: ServiceAccount, name: api}"),
		object("ClusterRole", "name: parts, labels: {part: a}, annotations: {}", `rules: [
			{apiGroups: ['*'], resources: ['*/scale'], verbs: [update]},
			{apiGroups: [''], resources: [nodes], resourceNames: [one], verbs: ['*']},
			{nonResourceURLs: [/logs/*], verbs: [get]}]`),
		object("ClusterRole", "name: whole, labels: {part: b}", `rules: [{apiGroups: [''], resources: [secrets], verbs: [list]}],
			aggregationRule: {clusterRoleSelectors: [{matchExpressions: [{key: part, operator: Exists}]}]}`),
		binding("ClusterRoleBinding", "name: whole", "ClusterRole/whole", "{kind: Group, name: 'system:serviceaccounts:apps'}"),
		binding("ClusterRoleBinding", "name: refused", "ClusterRole/cluster-admin", api+", {kind: ServiceAccount, name: web}"),
		binding("RoleBinding", "name: auth, namespace: kube-system", "Role/extension-apiserver-authentication-reader", api),
		binding("RoleBinding", "name: open, namespace: public", "ClusterRole/view", "{kind: Group, name: 'system:authenticated'}"),
		binding("RoleBinding", "name: auth, namespace: other", "Role/extension-apiserver-authentication-reader", api),
	)
}

func TestAnswers(t *testing.T) {
	env := shop(t)
	authorizer := New(env)
	for line, want := range map[string]bool{
		"list widgets.example.com":               true,
		"list widgets.example.com -A":            false,
		"create,delete deploy,Service -n apps":   true,
		"create deployments.v1.apps -n other":    false,
		"update sts --subresource=scale -A":      true,
		"update sts -A":                          false,
		"delete nodes/one":                       true,
		"delete nodes":                           false,
		"get /logs/app":                          true,
		"get /metrics":                           false,
		"list pods -n public":                    true,
		"list pods -n other":                     false,
		"get /version":                           true,
		"list secrets -A":                        false,
		"get /logs/app --as-group=developers":    false,
		"delete nodes --as-group=system:masters": true,
		"get cm/extension-apiserver-authentication -n kube-system": true,
		"get cm/extension-apiserver-authentication -n other":       false,
	} {
		if got := ask(t, authorizer, env, line+" --as=system:serviceaccount:apps:api"); got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

func TestWhyNamesTheBindingAndTheRole(t *testing.T) {
	why := New(shop(t)).Account(Account{"apps", "api"}).Why(Request{Verb: "get", Resource: "pods", Namespace: "apps"})
	if why == nil || why.String() != "RoleBinding apps/edit" || why.Role.Name != "edit" || !why.Role.BuiltIn() {
		t.Errorf("got %v", why)
	}
}

func TestRights(t *testing.T) {
	rights := New(shop(t)).Account(Account{"apps", "web"}).Rights()
	got := Describe(rights)
	for _, want := range []string{"* nodes named one", "update *.*/scale", "get /logs/*"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
	if denied := New(shop(t)).Account(Account{"apps", "api"}).Denied(rights); len(denied) > 0 {
		t.Errorf("an account of the same group is denied %v", denied)
	}
}

func TestWhatIsOpenGetsTheBenefitOfTheDoubt(t *testing.T) {
	for _, c := range []struct {
		namespace, subject string
		want               bool
	}{
		{"", api, true},
		{"", "{kind: Group, name: 'system:serviceaccounts:apps'}", true},
		{manifest.Unknown, api, true},
		{"apps", "{kind: ServiceAccount, name: api, namespace: " + manifest.Unknown + "}", true},
		{"apps", "{kind: ServiceAccount, name: " + manifest.Unknown + ", namespace: apps}", true},
		{"apps", "{kind: ServiceAccount, name: api}", false},
		{"other", api, false},
		{manifest.ReleaseNamespace, api, false},
	} {
		env := environment(t,
			fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: api, namespace: %q}, spec: {serviceAccountName: api}}", c.namespace),
			binding("ClusterRoleBinding", "name: view", "ClusterRole/view", c.subject))
		authorizer, request := New(env), Request{Verb: "list", Resource: "pods"}
		if got := authorizer.Workload(env.Workloads[0]).Allows(request); got != c.want {
			t.Errorf("in %q with %s: got %v", c.namespace, c.subject, got)
		}
		if authorizer.Account(AccountOf(env.Workloads[0])).Allows(request) {
			t.Errorf("in %q with %s: the exact answer is yes", c.namespace, c.subject)
		}
	}
}
