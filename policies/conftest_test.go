package policies_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kdrift/kdrift-lint/analyzers"
	"github.com/kdrift/kdrift-lint/policies"
)

func lines(findings []analyzers.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprintf("%s %s %s: %s", f.Severity, f.Rule, f.At.Field.Object.Kind, f.Message))
	}
	return all
}

func TestConftest(t *testing.T) {
	const secret = `input.kind == "Secret"`
	denied := []string{"error conftest Secret: no"}
	for name, c := range map[string]struct {
		main, library string
		want          []string
	}{
		"v1":             {main: `deny contains "no" if ` + secret, want: denied},
		"v0":             {main: `deny[msg] { ` + secret + `; msg := "no" }`, want: denied},
		"v0, keywords":   {main: "import future.keywords.in\n" + `deny["no"] { input.kind in {"Secret"} }`, want: denied},
		"v0, deprecated": {main: `deny["no"] { re_match("^Secret", input.kind) }`, want: denied},
		"an object":      {main: `deny[msg] if { ` + secret + `; msg := "no" }`, want: denied},
		"a list":         {main: `violation := [{"msg": "no", "details": {}}] if ` + secret, want: denied},
		"suffix":         {main: `warn_no_secrets contains "no" if ` + secret, want: []string{"warning conftest-no-secrets Secret: no"}},
		"not a check":    {main: "denying contains \"no\"\ndeny := set()"},
		"masked":         {main: `deny contains input.stringData.password`, want: []string{"error conftest Secret: kdrift-masked"}},
		"the file": {
			main: `deny contains concat(" ", [data.conftest.file.dir, data.conftest.file.name]) if ` + secret,
			want: []string{"error conftest Secret: manifests all.yaml"},
		},
		"a v0 library that parses as v1": {
			main: "import data.lib\n" + `deny contains "no" if lib.secret`, library: `secret := re_match("^Secret", input.kind)`, want: denied,
		},
		"exception": {
			main: `deny_all contains "no"` + "\n" + `exception contains ["all"] if input.kind != "Secret"`,
			want: []string{"error conftest-all Secret: no"},
		},
		"exception to the plain rule": {main: `deny contains "no"` + "\n" + `exception contains [""] if input.kind != "Secret"`, want: denied},
		"a function fails": {
			main: `deny contains "no" if count(input.metadata.name) / 0 > 1`,
			want: []string{"error policy-failure Deployment: a policy failed on Deployment shop/api, which it leaves unchecked: div: divide by zero"},
		},
	} {
		findings, err := check(t, policies.Limits{}, "package main\n"+c.main, "package lib\n"+c.library)
		if got := lines(findings); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, c.want)
		}
	}
}

func TestFaultyConftestPolicy(t *testing.T) {
	for main, want := range map[string]string{
		`deny if input.kind`:                                      "p0.rego:2: this rule must be a set",
		"deny contains \"x\"\ndeny contains {\"a\": 1}":           "p0.rego:3: a result must be a message",
		"deny[msg] {\nmsg := \"x\"\n}\n\nwarn[msg] {\nmsg := \n}": "p0.rego:8: unexpected }",
		"x := 1\nx := 2 if input.kind\ndeny contains \"no\" if x": "p0.rego:3: ",
	} {
		_, err := check(t, policies.Limits{}, "package main\n"+main)
		expectError(t, err, want)
	}
}

func TestDataFile(t *testing.T) {
	engine, err := policies.New([]policies.File{
		{Name: "policy/data.yaml", Content: []byte("banned: [Secret]")},
		{Name: "policy/p.rego", Content: []byte("package main\ndeny contains \"no\" if input.kind in data.banned")},
	})
	if err != nil {
		t.Fatal(err)
	}
	findings, err := engine.Run(t.Context(), passOf(sourceOf(t, shop)))
	if got := lines(findings); err != nil || !slices.Equal(got, []string{"error conftest Secret: no"}) {
		t.Errorf("got %q, %v", got, err)
	}
}
