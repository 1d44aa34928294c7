package policies

import (
	"context"
	"errors"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// document is a rule that yields results, ready to evaluate.
type document struct {
	query rego.PreparedEvalQuery
	// at is the rule's first definition.
	at *ast.Location
}

// results evaluates the rule and returns its members.
func (d *document) results(ctx context.Context, input ast.Value, options ...rego.EvalOption) ([]*ast.Term, error) {
	reached(ctx, d.at)
	var value *ast.Term
	keep := func(term *ast.Term, _ *rego.EvalContext) (any, error) {
		value = term
		return true, nil
	}
	_, err := d.query.Eval(ctx, append(options, rego.EvalParsedInput(input), rego.EvalGenerateJSON(keep))...)
	if err != nil {
		return nil, d.failure(ctx, err)
	}
	if value == nil {
		return nil, nil
	}
	switch all := value.Value.(type) {
	case ast.Set:
		return all.Slice(), nil
	case *ast.Array:
		var members []*ast.Term
		all.Foreach(func(member *ast.Term) { members = append(members, member) })
		return members, nil
	case ast.Object:
		// `deny[msg] if {…}` makes an object from each message to true.
		if !all.Until(func(_, held *ast.Term) bool { return !held.Equal(ast.BooleanTerm(true)) }) {
			return all.Keys(), nil
		}
	case ast.Boolean:
		if !all {
			return nil, nil
		}
	}
	return nil, errorAt(d.at, "this rule must be a set of results, as in `NAME contains result if {…}`, but its type is %s", ast.ValueName(value.Value))
}

func (d *document) failure(ctx context.Context, err error) error {
	at, cause := d.at, err.Error()
	if failure, ok := errors.AsType[*topdown.Error](err); ok {
		at, cause = blame(failure, d.at), failure.Message
	}
	if stop := context.Cause(ctx); stop != nil {
		return stopped(at, stop)
	}
	return errorAt(at, "%s", cause)
}

// origin returns the definition that yields a result. It evaluates again with a tracer, which is slow.
func (d *document) origin(ctx context.Context, input ast.Value, result *ast.Term, options ...rego.EvalOption) *ast.Location {
	tracer := &originTracer{result: result, at: d.at}
	// Whatever fails now has been seen to work, and the first definition is a fair answer.
	_, _ = d.results(ctx, input, append(options, rego.EvalQueryTracer(tracer))...)
	return tracer.at
}

type originTracer struct {
	result *ast.Term
	at     *ast.Location
}

func (*originTracer) Enabled() bool               { return true }
func (*originTracer) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (t *originTracer) TraceEvent(event topdown.Event) {
	rule, ok := event.Node.(*ast.Rule)
	if ok && event.Op == topdown.ExitOp && rule.Head.Key != nil && event.Plug(rule.Head.Key).Equal(t.result) {
		t.at = rule.Location
	}
}
