package policies

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/resolver"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/kdrift/kdrift-lint/analyzers"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// conftest is package main, evaluated as conftest does: once for each object.
type conftest struct {
	program   *program
	checks    []check
	exception *document
}

// check is deny, warn or violation, with or without a suffix.
type check struct {
	*document
	suffix   string
	severity analyzers.Severity
}

var checkName = regexp.MustCompile(`^(deny|violation|warn)(?:_([a-zA-Z0-9]+(?:_[a-zA-Z0-9]+)*))?$`)

// failureRule reports what conftest passes over in silence. It is a finding, and not the end of the run,
// so that a policy that counts on that silence can be used unchanged.
var failureRule = analyzers.Rule{
	Name: "policy-failure", Severity: analyzers.Error,
	Summary: "A built-in function failed in a conftest policy, so an object was not checked",
	Page: "# policy-failure\n\nA built-in function such as `to_number` failed in a conftest policy. Rego then takes the " +
		"rule as not met, so the object passes unchecked.\n\nGuard the call. If the policy counts on the failure, " +
		"write `rules: {policy-failure: info}` in `.kdrift.yaml`.\n",
}

// conftest returns nil where package main has no checks.
func (p *program) conftest() (*conftest, error) {
	c := &conftest{program: p}
	rules := definitions(p.packages()["data.main"])
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		parts := checkName.FindStringSubmatch(name)
		if parts == nil && name != "exception" {
			continue
		}
		document, err := p.prepare("data.main."+name, rules[name][0].Location, false)
		switch {
		case err != nil:
			return nil, err
		case parts == nil:
			c.exception = document
		case parts[1] == "warn":
			c.checks = append(c.checks, check{document, parts[2], analyzers.Warning})
		default:
			c.checks = append(c.checks, check{document, parts[2], analyzers.Error})
		}
	}
	if len(c.checks) == 0 {
		return nil, nil
	}
	return c, nil
}

func (c check) rule() string {
	return strings.TrimSuffix("conftest-"+strings.ReplaceAll(strings.ToLower(c.suffix), "_", "-"), "-")
}

func (c *conftest) rules() []analyzers.Rule {
	var rules []analyzers.Rule
	// Warnings sort last, so the first check with a name has its highest severity.
	for _, check := range c.checks {
		if !slices.ContainsFunc(rules, func(rule analyzers.Rule) bool { return rule.Name == check.rule() }) {
			summary := "A conftest policy in " + check.at.File
			rules = append(rules, analyzers.Rule{
				Name: check.rule(), Summary: summary, Severity: check.severity, Page: "# " + check.rule() + "\n\n" + summary + ".\n",
			})
		}
	}
	return append(rules, failureRule)
}

func (c *conftest) run(ctx context.Context, env *manifest.Environment) ([]analyzers.Finding, error) {
	var findings []analyzers.Finding
	failedAt := map[string]bool{}
	for _, object := range env.Objects {
		var failures []topdown.Error
		found, err := c.test(ctx, object, rego.EvalBuiltinErrorList(&failures), rego.EvalResolver(fileRef(), fileOf{object}))
		if err != nil {
			return nil, fmt.Errorf("%w, on %s", err, object)
		}
		findings = append(findings, found...)
		for _, failure := range failures {
			if at := failure.Location; at != nil && !failedAt[at.String()] {
				failedAt[at.String()] = true
				findings = append(findings, c.failureFinding(failure, object))
			}
		}
	}
	return findings, nil
}

func (c *conftest) failureFinding(failure topdown.Error, object *manifest.Object) analyzers.Finding {
	at := failure.Location
	return analyzers.Finding{
		Rule: failureRule.Name, Severity: failureRule.Severity, Key: string(at.Text),
		Message: errorAt(nil, "a policy failed on %s, which it leaves unchecked: %s", object, failure.Message).Error(),
		Help:    "guard the call, or if the policy counts on its failing, declare rules: {policy-failure: info}",
		At:      analyzers.Mark{Label: "this call failed", Field: object.Get(), Location: c.program.locate(at)},
		Related: []analyzers.Mark{{Label: "the first object that it failed on", Field: object.Get("metadata", "name")}},
	}
}

func (c *conftest) test(ctx context.Context, object *manifest.Object, options ...rego.EvalOption) ([]analyzers.Finding, error) {
	input := ast.LazyObject(visible(object))
	excepted, err := c.excepted(ctx, input, options)
	if err != nil {
		return nil, err
	}
	var findings []analyzers.Finding
	for _, check := range c.checks {
		if excepted[check.suffix] {
			continue
		}
		results, err := check.results(ctx, input, options...)
		if err != nil {
			return nil, err
		}
		for _, result := range results {
			message, err := messageOf(result)
			if err != nil {
				return nil, errorAt(check.origin(ctx, input, result, options...), "%v", err)
			}
			findings = append(findings, analyzers.Finding{
				Rule: check.rule(), Severity: check.severity, Message: message, Key: message,
				At: analyzers.Mark{Label: object.String(), Field: object.Get("metadata", "name")},
			})
		}
	}
	return findings, nil
}

// excepted returns the suffixes of the checks that do not apply to an object.
func (c *conftest) excepted(ctx context.Context, input ast.Value, options []rego.EvalOption) (map[string]bool, error) {
	if c.exception == nil {
		return nil, nil
	}
	lists, err := c.exception.results(ctx, input, options...)
	suffixes := map[string]bool{}
	for _, list := range lists {
		names, err := decode[[]string](list)
		if err != nil {
			return nil, errorAt(c.exception.origin(ctx, input, list, options...), "an exception must be a list of rules' suffixes")
		}
		for _, name := range names {
			suffixes[name] = true
		}
	}
	return suffixes, err
}

func messageOf(result *ast.Term) (string, error) {
	if fields, ok := result.Value.(ast.Object); ok {
		result = fields.Get(ast.StringTerm("msg"))
	}
	if result == nil || text(result) == "" {
		return "", errors.New(`a result must be a message, or an object with one under "msg"`)
	}
	return text(result), nil
}

func fileRef() ast.Ref { return ast.DefaultRootRef.Append(ast.StringTerm("conftest")) }

// fileOf answers data.conftest.file.
type fileOf struct{ object *manifest.Object }

func (f fileOf) Eval(context.Context, resolver.Input) (resolver.Result, error) {
	name := f.object.Origin.At.File
	value, err := ast.InterfaceToValue(fields{"file": fields{"name": path.Base(name), "dir": path.Dir(name)}})
	return resolver.Result{Value: value}, err
}
