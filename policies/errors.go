package policies

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// longestCause cuts errors short: OPA quotes whole operands.
const longestCause = 400

func errorAt(at *ast.Location, format string, args ...any) error {
	cause := fmt.Sprintf(format, args...)
	if len(cause) > longestCause {
		cause = strings.ToValidUTF8(cause[:longestCause], "") + "…"
	}
	if at == nil {
		return errors.New(cause)
	}
	return fmt.Errorf("%s:%d: %s", at.File, at.Row, cause)
}

// explain rewrites the errors of OPA's parser and compiler as file:line: cause.
func explain(err error) error {
	all, ok := errors.AsType[ast.Errors](err)
	if one, single := errors.AsType[*ast.Error](err); !ok && single {
		all = ast.Errors{one}
	} else if !ok {
		return err
	}
	lines := make([]error, len(all))
	for i, one := range all {
		cause := one.Message
		if name, _ := strings.CutPrefix(cause, "undefined function "); slices.Contains(removed, name) {
			cause = name + " is not available: no policy can reach the network or the machine"
		} else if one.Code == ast.TypeErr && one.Details != nil {
			cause += " (" + strings.Join(strings.Fields(strings.Join(one.Details.Lines(), "; ")), " ") + ")"
		}
		lines[i] = errorAt(one.Location, "%s", cause)
	}
	return errors.Join(lines...)
}

// blame returns the innermost line of the user's own that an evaluation error passed through.
func blame(failure *topdown.Error, fallback *ast.Location) *ast.Location {
	places := []*ast.Location{failure.Location}
	for _, frame := range failure.StackTrace {
		places = append(places, frame.Location)
	}
	for _, at := range places {
		if at != nil && at.File != "" && !strings.HasPrefix(at.File, builtInPrefix+"lib/") {
			return at
		}
	}
	return fallback
}
