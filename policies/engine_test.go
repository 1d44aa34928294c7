package policies_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kdrift/kdrift-lint/analyzers"
	"github.com/kdrift/kdrift-lint/loader/manifest"
	"github.com/kdrift/kdrift-lint/policies"
)

const shop = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: api, namespace: shop}
spec:
  template:
    spec:
      serviceAccountName: api
      containers: [{name: api, image: "example.com/api:v1.2.0"}]
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: shop
  annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}
stringData: {password: hunter2}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: api, namespace: shop}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: api}]
`

func sourceOf(t testing.TB, documents string) *manifest.Source {
	t.Helper()
	source := &manifest.Source{Type: manifest.Manifests, Path: "manifests"}
	for document := range strings.SplitSeq(documents, "\n---\n") {
		data, err := yaml.YAMLToJSON([]byte(document))
		if err != nil {
			t.Fatal(err)
		}
		object, err := manifest.NewObject(data)
		if err != nil {
			t.Fatal(err)
		}
		object.Origin.At.File = "manifests/all.yaml"
		source.Objects = append(source.Objects, object)
	}
	return source
}

func passOf(sources ...*manifest.Source) *analyzers.Pass {
	return &analyzers.Pass{Env: manifest.NewEnvironment("prod", sources, nil)}
}

// check runs modules, named p0.rego and so on, on the shop.
func check(t *testing.T, limits policies.Limits, modules ...string) ([]analyzers.Finding, error) {
	t.Helper()
	var files []policies.File
	for i, module := range modules {
		files = append(files, policies.File{Name: fmt.Sprintf("p%d.rego", i), Content: []byte(module)})
	}
	engine, err := policies.New(files)
	if err != nil {
		return nil, err
	}
	engine.Limits = limits
	return engine.Run(t.Context(), passOf(sourceOf(t, shop)))
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

// header takes three lines.
const header = "package kdrift.rules.mine\n\nimport data.kdrift\n"

func TestResultBecomesFinding(t *testing.T) {
	findings, err := check(t, policies.Limits{}, `# METADATA
# title: old-image
# custom: {severity: warning}
`+header+`findings contains {
	"message": "old", "help": "upgrade", "object": workload, "path": array.concat(container.path, ["image"]),
	"related": [{"object": kdrift.objects("Secret")[0], "path": "metadata.name", "label": "its secret"}],
	"missing": {"kind": "Service", "name": "api"},
} if {
	some workload in input.workloads
	some container in workload.containers
	kdrift.compare(container.image.tag, "1.10") == "older"
	kdrift.pod(workload).serviceAccountName == "api"
	kdrift.can(workload, "list,watch pods")
	not kdrift.can(workload, "list pods -A")
	not kdrift.can(workload, "get secrets")
}`)
	if err != nil || len(findings) != 1 {
		t.Fatalf("got %v, %v", findings, err)
	}
	f := findings[0]
	got := fmt.Sprintln(f.Rule, f.Severity, f.Message, f.Help, f.At.Field.Text(), f.Related[0].Field.Text(), f.Related[0].Label, *f.Missing)
	if want := "old-image warning old upgrade example.com/api:v1.2.0 db its secret {Service  api}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultyPolicyIsAnErrorWithItsLine(t *testing.T) {
	const api = `"object": "Deployment/shop/api"`
	for body, want := range map[string]string{
		`findings contains x if { x := }`:                                                               "p0.rego:4: unexpected }",
		`findings contains x if nothing(x)`:                                                             "p0.rego:4: undefined function nothing",
		`findings contains http.send({})`:                                                               "p0.rego:4: http.send is not available",
		`findings contains net.lookup_ip_addr("")`:                                                      "p0.rego:4: net.lookup_ip_addr is not available",
		`findings contains opa.runtime()`:                                                               "p0.rego:4: opa.runtime is not available",
		`findings contains json.verify_schema({})`:                                                      "p0.rego:4: json.verify_schema is not available",
		`findings contains json.match_schema({}, {})`:                                                   "p0.rego:4: json.match_schema is not available",
		`finding contains "x"`:                                                                          "p0.rego:1: package kdrift.rules.mine defines no findings",
		`findings(x) := x`:                                                                              "p0.rego:4: kdrift.rules.mine.findings cannot be evaluated",
		`findings := true`:                                                                              "p0.rego:4: this rule must be a set",
		"findings contains x if {\nx := to_number(\"a\")\n}":                                            "p0.rego:5: to_number",
		"findings contains 1 if {\nkdrift.can(\"nobody\", \"x\")\n}":                                    `p0.rego:5: native.can: no object has the ID "nobody"`,
		`findings contains "text"`:                                                                      "p0.rego:4: a result of mine is malformed: it must be like",
		`findings contains {` + api + `}`:                                                               "it has no message",
		`findings contains {"message": "m"}`:                                                            "it names no object",
		`findings contains {"message": 1, ` + api + `}`:                                                 "message has the wrong type",
		`findings contains {"message": "m", "object": {}}`:                                              "object must be one of",
		`findings contains {"message": "m", "path": [{}], ` + api + `}`:                                 "path must be like",
		`findings contains {"message": "m", "severity": "high", ` + api + `}`:                           `not "high"`,
		`findings contains {"message": "m", "location": {"file": "x", "line": 1}}`:                      "location must be one",
		"findings contains {\"message\": \"m\", " + api + "}\nfindings contains {\"msg\": x} if x := 1": `p0.rego:5: a result of mine is malformed: unknown field "msg"`,
	} {
		_, err := check(t, policies.Limits{}, header+body)
		expectError(t, err, want)
	}
}

func TestFaultyMetadata(t *testing.T) {
	for metadata, want := range map[string]string{
		"title: missing-config":    "another rule is named missing-config",
		"title: Needs a label":     "p0.rego:1: the title is the rule's name",
		"custom: {severity: high}": "p0.rego:1: severity is error, warning or info",
	} {
		_, err := check(t, policies.Limits{}, "# METADATA\n# "+metadata+"\n"+header+"findings := set()")
		expectError(t, err, want)
	}
	_, err := check(t, policies.Limits{}, "package other\ndeny contains \"x\"")
	expectError(t, err, "p0.rego: no policy here")
}

func TestRunawayPolicyIsStopped(t *testing.T) {
	const wide = "\nlist := numbers.range(1, 20000)\nlong := concat(\"\", [\"0123456789\" | some _ in list])\n"
	for body, want := range map[string]string{
		"findings contains 1 if { some a in list; some b in list; a + b < 0 }": "p0.rego:4: the policy was stopped: it ran for more than 1 s",
		"findings contains count(numbers.range(1, 1e10))":                      "p0.rego:4: the policy was stopped: it needs more than 16 MiB",
		`findings contains concat(long, ["" | some _ in list])`:                "p0.rego:4: concat would make a value of more than 256 MiB",
		`findings contains replace(long, "", long)`:                            "p0.rego:4: replace would make a value of more than 256 MiB",
		`findings contains bits.lsh(1, 100000000000)`:                          "p0.rego:4: bits.lsh would make a value of more than 256 MiB",
	} {
		limits := policies.Limits{MemoryMiB: 16}
		if strings.Contains(want, "ran for") {
			limits = policies.Limits{Seconds: 1}
		}
		_, err := check(t, limits, header+body+wide)
		expectError(t, err, want)
	}
}

func TestInputHidesSecretsAndSchemas(t *testing.T) {
	source := sourceOf(t, shop+`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec: {versions: [{name: v1, schema: {openAPIV3Schema: {}}}]}`)
	source.Facts.Charts = []manifest.Chart{{Values: []manifest.Value{
		{Key: "db.password", Value: "hunter2"},
		{Key: "image.tag", Value: "7.7.7", At: manifest.Location{Text: "{tag: 7.7.7, password: hunter2}"}},
	}}}
	source.Facts.Unlisted = []manifest.Unlisted{{Body: source.Objects[1].Get().JSON()}}
	input, err := policies.Input(passOf(source))
	if err != nil || !json.Valid(input) {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"hunter2": false, "openAPIV3Schema": false, `"password":"kdrift-masked"`: true, "7.7.7": true} {
		if strings.Contains(string(input), text) != want {
			t.Errorf("the input holds %s: want %v", text, want)
		}
	}
	if got := source.Objects[1].Get("stringData", "password").Text(); got != "hunter2" {
		t.Errorf("the object was changed: %q", got)
	}
}

func TestRunIsSafeForConcurrentUse(t *testing.T) {
	engine, err := policies.New([]policies.File{{Name: "p.rego", Content: []byte("package main\ndeny contains input.kind")}})
	if err != nil {
		t.Fatal(err)
	}
	pass := passOf(sourceOf(t, shop))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if findings, err := engine.Run(t.Context(), pass); err != nil || len(findings) != 3 {
				t.Errorf("got %d findings, %v", len(findings), err)
			}
		})
	}
	group.Wait()
}
