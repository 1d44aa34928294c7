package compare

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kdrift/kdrift-lint/analyzers"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// environment reads objects, one a line. One that is named dump is a cluster's.
func environment(t testing.TB, name, text string) *analyzers.Pass {
	t.Helper()
	source := &manifest.Source{Type: manifest.Kustomize, Path: name, Dump: name == "dump"}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line, origin, _ := strings.Cut(strings.TrimSpace(line), " # ")
		if line == "" {
			continue
		}
		kind, fields, _ := strings.Cut(line, " ")
		apiVersion := "v1"
		switch {
		case strings.Contains(kind, "Role"):
			apiVersion = "rbac.authorization.k8s.io/v1"
		case kind == "Deployment", kind == "ReplicaSet":
			apiVersion = "apps/v1"
		case kind == "Widget":
			apiVersion = "example.test/v1"
		}
		data, err := yaml.YAMLToJSON(fmt.Appendf(nil, "{apiVersion: %s, kind: %s, %s}", apiVersion, kind, fields))
		if err != nil {
			t.Fatal(line, err)
		}
		object, err := manifest.NewObject(data)
		if err != nil {
			t.Fatal(err)
		}
		object.Origin.At.File = origin
		source.Objects = append(source.Objects, object)
	}
	return &analyzers.Pass{Env: manifest.NewEnvironment(name, []*manifest.Source{source}, nil)}
}

func (v Values) String() string {
	text := func(value *string) string {
		if value == nil {
			return "-"
		}
		return *value
	}
	return text(v.A) + " > " + text(v.B)
}

// summary has a line for each difference.
func summary(r *Result) []string {
	var all []string
	for _, x := range r.Rights {
		all = append(all, fmt.Sprint("rights ", x.Side, " ", x.Workloads, x.Through, x.Needed, x.Others))
	}
	for _, x := range r.Subjects {
		all = append(all, fmt.Sprint("subjects ", x.Binding, x.OnlyA, x.OnlyB))
	}
	for _, x := range r.Images {
		all = append(all, fmt.Sprint("image ", x.Values, " ", x.Workloads))
	}
	for _, x := range r.Inputs {
		all = append(all, fmt.Sprint("input ", x.Path, " ", x.Values, " ", x.ReadBy))
	}
	for _, change := range r.Changes {
		for _, x := range change.Fields {
			all = append(all, fmt.Sprint(change.Object.Name, " ", x.Path, " ", x.Values))
		}
	}
	if len(r.OnlyA)+len(r.OnlyB) > 0 {
		all = append(all, fmt.Sprint("alone ", r.OnlyA, r.OnlyB))
	}
	return all
}

func check(t *testing.T, a, b *analyzers.Pass, opts Options, want ...string) {
	t.Helper()
	for _, opts.Unified = range []bool{false, true} {
		result := Environments(a, b, opts)
		if got := summary(result); !slices.Equal(got, want) {
			t.Fatalf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		if result.Differs() != (len(want) > 0) || opts.Unified && result.Differs() != (len(result.Patches) > 0) {
			t.Errorf("Differs is %v, with the patches %v", result.Differs(), result.Patches)
		}
	}
}

// app is an application whose names stand between < and >, in the namespace NS, with the hash HASH.
const app = `
Namespace metadata: {name: NS}
ServiceAccount metadata: {name: <api>, namespace: NS}
ConfigMap metadata: {name: <config>-HASH, namespace: NS}, data: {url: "http://<api>.NS.svc:80", appVersion: 1.2.0}
ClusterRole metadata: {name: <api>}, rules: [{apiGroups: [""], resources: [pods], verbs: [list, watch]}]
ClusterRoleBinding metadata: {name: <api>}, roleRef: {kind: ClusterRole, name: <api>}, subjects: [{kind: ServiceAccount, name: <api>, namespace: NS}]
Role metadata: {name: <api>, namespace: NS}, rules: [{apiGroups: [""], resources: [configmaps], resourceNames: [<config>-HASH], verbs: [get]}]
RoleBinding metadata: {name: <api>, namespace: NS}, roleRef: {kind: Role, name: <api>}, subjects: [{kind: ServiceAccount, name: <api>}]
Deployment metadata: {name: <api>, namespace: NS}, spec: {template: {spec: {serviceAccountName: <api>, containers: [{name: api, image: "shop/api:1", args: [--namespace=NS], envFrom: [{configMapRef: {name: <config>-HASH}}]}]}}}
`

func named(prefix, suffix, namespace, hash string) string {
	return strings.NewReplacer("<", prefix, ">", suffix, "NS", namespace, "HASH", hash).Replace(app)
}

var plainApp = named("", "", "shop", "2456789bcd")

func TestRenamesAreNoDifference(t *testing.T) {
	for name, sides := range map[string][2]string{
		"nothing":                  {plainApp, plainApp},
		"hash":                     {plainApp, named("", "", "shop", "fghkmt2456")},
		"namespace":                {plainApp, named("", "", "store", "2456789bcd")},
		"the environment's prefix": {named("dev-", "", "dev", "2456789bcd"), named("prod-", "", "prod", "fghkmt2456")},
		"another prefix":           {named("blue-", "", "shop", "2456789bcd"), named("eu-green-", "", "shop", "fghkmt2456")},
		"a suffix on one side":     {plainApp, named("", "-v2", "store", "fghkmt2456")},
		"two tenants": {
			named("", "", "a1", "2456789bcd") + "ConfigMap metadata: {name: one, namespace: a1}\nServiceAccount metadata: {name: api, namespace: a2}\nConfigMap metadata: {name: two, namespace: a2}",
			named("", "", "b1", "2456789bcd") + "ConfigMap metadata: {name: one, namespace: b1}\nServiceAccount metadata: {name: api, namespace: b2}\nConfigMap metadata: {name: two, namespace: b2}",
		},
		"one base document": {"Service metadata: {name: devapi} # base/api.yaml", "Service metadata: {name: liveapi} # base/api.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			check(t, environment(t, "dev", sides[0]), environment(t, "production", sides[1]), Options{})
			check(t, environment(t, "production", sides[1]), environment(t, "dev", sides[0]), Options{})
		})
	}
}

func TestNamesThatMerelyEndAlikeStayApart(t *testing.T) {
	extra := "ConfigMap metadata: {name: X-settings}\nSecret metadata: {name: X-settings}"
	check(t, environment(t, "dev", plainApp+strings.ReplaceAll(extra, "X", "mail")), environment(t, "prod", plainApp+strings.ReplaceAll(extra, "X", "pay")), Options{},
		"alone [ConfigMap mail-settings Secret mail-settings] [ConfigMap pay-settings Secret pay-settings]")
}

func TestEdits(t *testing.T) {
	const lost = "rights a [Deployment shop/api] [ClusterRoleBinding api] [] "
	for name, test := range map[string]struct {
		old, edited string
		want        []string
	}{
		"a subject stays behind": {"name: api, namespace: shop}]", "name: api, namespace: old}]", []string{
			lost + "[list, watch pods]", "subjects ClusterRoleBinding api [ServiceAccount shop/api] [ServiceAccount old/api]",
		}},
		"a verb goes":          {"[list, watch]", "[list]", []string{lost + "[watch pods]", "api rules watch pods > -"}},
		"a rule is cut in two": {"[list, watch]}", `[watch]}, {apiGroups: [""], resources: [pods], verbs: [list]}`, nil},
		"an image":             {"api:1", "api:2", []string{"image shop/api:1 > shop/api:2 [Deployment shop/api]"}},
		"a version input":      {"1.2.0", "1.3.0", []string{"input data.appVersion 1.2.0 > 1.3.0 [appVersion of api]"}},
		"a flag":               {"[--namespace=shop]", "[-v, --namespace=shop]", []string{"api spec.template.spec.containers[api].args[] - > -v"}},
		"a variable": {"envFrom:", "env: [{name: MODE, value: fast}], envFrom:", []string{
			"api spec.template.spec.containers[api].env[MODE].value - > fast",
		}},
		"a sidecar": {"containers: [", "containers: [{name: proxy, image: p}, ", []string{
			`api spec.template.spec.containers[proxy] - > {"image":"p","name":"proxy"}`,
		}},
		"one object moves": {"ConfigMap metadata: {name: config-2456789bcd, namespace: shop}", "ConfigMap metadata: {name: config-2456789bcd, namespace: other}", []string{
			"config-2456789bcd metadata.namespace shop > other",
		}},
		"an unknown value":   {"api:1", "api:" + manifest.Unknown, nil},
		"an unknown subject": {"name: api, namespace: shop}]", "name: api, namespace: " + manifest.Unknown + "}]", nil},
	} {
		t.Run(name, func(t *testing.T) {
			check(t, environment(t, "dev", plainApp), environment(t, "prod", strings.Replace(plainApp, test.old, test.edited, 1)), Options{}, test.want...)
		})
	}
}

func TestFields(t *testing.T) {
	for _, test := range []struct {
		a, b string
		want []string
	}{
		{"mode: dev", "mode: prod", []string{"w spec.mode dev > prod"}},
		{"targetNamespace: dev", "targetNamespace: prod", nil},
		{"steps: [{name: a}, {name: b}]", "steps: [{name: b}, {name: a}]", []string{"w spec.steps one order > another order"}},
		{"env: [{name: a}, {name: b}]", "env: [{name: b}, {name: a}]", nil},
		{"resources: {limits: {cpu: 0.5}}", "resources: {limits: {cpu: 500m}}, securityContext: {}", nil},
		{"x: 1", "x: 1, selector: {}", []string{"w spec.selector - > {}"}},
		{"egress: []", "egress: [{}]", []string{"w spec.egress[] - > {}"}},
		{"match: [a=1, a=2, a=3]", "match: [a=2, a=3]", []string{"w spec.match[] a=1 > -"}},
		{"args: [-v, --a=1]", "args: [-v, -x, --a=2]", []string{"w spec.args[] - > -x", "w spec.args[] --a=1 > --a=2"}},
		{"version: '>=1.0'", "version: 2.x", []string{"input spec.version >=1.0 > 2.x []"}},
		{"apiVersion: a.io/v1", "apiVersion: a.io/v2", []string{"w spec.apiVersion a.io/v1 > a.io/v2"}},
		{"x: 1", "x: {z: 1}", []string{`w spec.x 1 > {"z":1}`}},
		{"chart: {version: 1.2.3}", "chart: {version: 1.3.0}", []string{"input spec.chart.version 1.2.3 > 1.3.0 []"}},
		{`file: "a: ` + manifest.Unknown + `\nb: 1"`, `file: "a: 7\nb: 1"`, nil},
		{`file: "` + manifest.Unknown + `\n1"`, `file: "7\n2"`, []string{"w spec.file " + manifest.Unknown + "\n1 > 7\n2"}},
	} {
		t.Run(test.a, func(t *testing.T) {
			check(t, environment(t, "dev", "Widget metadata: {name: w, namespace: dev}, spec: {"+test.a+"}"),
				environment(t, "prod", "Widget metadata: {name: w, namespace: prod}, spec: {"+test.b+"}"), Options{}, test.want...)
		})
	}
}

func TestRightsThatAControllerNeedsComeFirst(t *testing.T) {
	const controller = `
Deployment metadata: {name: argo, namespace: ci}, spec: {template: {spec: {serviceAccountName: argo, containers: [{name: c, image: "quay.io/argoproj/workflow-controller:v3.3.10"}]}}}
ClusterRole metadata: {name: argo}, rules: [{apiGroups: [argoproj.io], resources: [workflows], verbs: [list, delete]}]
`
	binding := "ClusterRoleBinding metadata: {name: argo}, roleRef: {kind: ClusterRole, name: argo}, subjects: [{kind: ServiceAccount, name: argo, namespace: ci}]"
	check(t, environment(t, "dev", controller), environment(t, "prod", controller+binding), Options{},
		"rights b [Deployment ci/argo] [ClusterRoleBinding argo] [list workflows.argoproj.io] [delete workflows.argoproj.io]",
		"subjects ClusterRoleBinding argo [] [ServiceAccount ci/argo]", "alone [] [ClusterRoleBinding argo]")
}

func TestWithinOneClusterAMoveIsAChange(t *testing.T) {
	const text = "Service metadata: {name: api, namespace: NS}\nConfigMap metadata: {name: c-HASH, namespace: shop}"
	at := func(namespace, hash string) *analyzers.Pass {
		return environment(t, "prod", strings.NewReplacer("NS", namespace, "HASH", hash).Replace(text))
	}
	check(t, at("old", "2456789bcd"), at("new", "fghkmt2456"), Options{SameCluster: true}, "api metadata.namespace old > new")
}

func TestSecretValuesNeverShow(t *testing.T) {
	a := environment(t, "dev", `
Secret metadata: {name: db}, data: {same: cXVpbmNl, changed: cXVpbmNlMQ==, gone: cXVpbmNl}
Secret metadata: {name: odd}, data: [{name: quince}]
Secret metadata: {name: random}, stringData: {key: `+manifest.Unknown+`}
Widget metadata: {name: w}, spec: {objects: []}`)
	b := environment(t, "prod", `
Secret metadata: {name: db, annotations: {kubectl.kubernetes.io/last-applied-configuration: quince}}, stringData: {same: quince, changed: quince2}
Secret metadata: {name: odd}, data: quince
Secret metadata: {name: new}, stringData: {appVersion: quince}
Secret metadata: {name: random}, stringData: {key: quince}
Widget metadata: {name: w}, spec: {objects: [{kind: Secret, stringData: {key: quince}}]}`)
	check(t, a, b, Options{},
		"db data.changed (hidden) > (hidden, changed)", "db data.gone (hidden) > -", "odd data (hidden) > (hidden, changed)",
		`w spec.objects[] - > {"kind":"Secret","stringData":{"key":"(hidden)"}}`, "alone [] [Secret new]")
	all, _ := json.Marshal(Environments(a, b, Options{Unified: true}))
	if strings.Contains(string(all), "quince") || strings.Contains(string(all), "cXVpbmNl") {
		t.Errorf("a value shows in %s", all)
	}
}

func TestACredentialIsHiddenWhereItIsRepeated(t *testing.T) {
	with := func(password string) *analyzers.Pass {
		return environment(t, "prod", strings.ReplaceAll(`
Secret metadata: {name: db}, stringData: {password: WORD, user: postgres}
ConfigMap metadata: {name: c}, data: {url: "postgres://u:WORD@db"}`, "WORD", password))
	}
	check(t, with("quince"), with("quince2"), Options{},
		"c data.url postgres://u:(hidden)@db > postgres://u:(hidden, changed)@db", "db data.password (hidden) > (hidden, changed)")
}

func TestAgainstADump(t *testing.T) {
	const live = `
Deployment metadata: {name: api, namespace: shop, uid: u, annotations: {deployment.kubernetes.io/revision: "3"}}, status: {replicas: 1}, spec: {replicas: 1, strategy: {type: RollingUpdate}, template: {spec: {dnsPolicy: ClusterFirst, securityContext: {}, serviceAccount: api, serviceAccountName: api, containers: [{name: api, image: "shop/api:1", imagePullPolicy: IfNotPresent, args: [--namespace=shop], envFrom: [{configMapRef: {name: config-2456789bcd}}]}]}}}
ReplicaSet metadata: {name: api-1, namespace: shop, ownerReferences: [{controller: true}]}
Deployment metadata: {name: dns, namespace: kube-system}
`
	git := environment(t, "prod", plainApp)
	check(t, git, environment(t, "dump", live), Options{})
	if got := Environments(git, environment(t, "dump", live), Options{}).OutOfScope; got != 9 {
		t.Errorf("%d objects are out of scope, want 9", got)
	}
	edited := strings.NewReplacer("replicas: 1", "replicas: 0", "args:", "env: [{name: DEBUG, value: x}], args:", "kube-system", "shop").Replace(live)
	check(t, environment(t, "dump", edited), git, Options{},
		"api spec.replicas 0 > -", "api spec.template.spec.containers[api].env[DEBUG].value x > -", "alone [Deployment shop/dns] []")
}

func TestUnifiedDiffShowsOnlyWhatDiffers(t *testing.T) {
	result := Environments(environment(t, "dev", "ConfigMap metadata: {name: dev-c}, data: {a: x}"),
		environment(t, "prod", "ConfigMap metadata: {name: prod-c}, data: {a: z}"), Options{Unified: true})
	want := "--- a/ConfigMap/prod-c\n+++ b/ConfigMap/prod-c\n@@ -1,6 +1,6 @@\n apiVersion: v1\n data:\n-  a: x\n+  a: z\n kind: ConfigMap\n metadata:\n   name: prod-c\n"
	if got := result.Patches[0].Diff; got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTheOrderOfObjectsChangesNothing(t *testing.T) {
	objects := strings.Split(strings.NewReplacer("api:1", "api:2", "list, ", "").Replace(named("x-", "", "store", "fghkmt2456")), "\n")
	compared := func() *Result {
		return Environments(environment(t, "dev", plainApp), environment(t, "prod", strings.Join(objects, "\n")), Options{Unified: true})
	}
	want, random := compared(), rand.New(rand.NewPCG(1, 2))
	for range 10 {
		random.Shuffle(len(objects), reflect.Swapper(objects))
		if got := compared(); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, want %q", summary(got), summary(want))
		}
	}
}

func FuzzTokens(f *testing.F) {
	for _, seed := range []string{"", "http://dev-api.dev.svc:80", "é\xff-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := strings.Join(tokens(text), ""); got != text {
			t.Errorf("%q became %q", text, got)
		}
	})
}
