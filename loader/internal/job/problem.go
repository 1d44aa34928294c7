package job

import (
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/tree"
)

// longestReason cuts the messages of runaway templates short.
const longestReason = 600

// Fail adds the error to the result's problems, and each of them where several are joined.
func (r *Result) Fail(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			r.Fail(each)
		}
		return
	}
	if err == nil {
		return
	}
	reason := strings.Join(strings.Fields(err.Error()), " ")
	if len(reason) > longestReason {
		reason = strings.ToValidUTF8(reason[:longestReason/2]+" … "+reason[len(reason)-longestReason/2:], "")
	}
	problem := Problem{Reason: reason, Remote: tree.IsMissing(err)}
	if !slices.Contains(r.Problems, problem) {
		r.Problems = append(r.Problems, problem)
	}
}
