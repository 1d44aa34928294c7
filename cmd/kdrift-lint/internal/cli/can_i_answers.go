package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/report"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// answers writes what can-i prints.
type answers struct {
	resources  *manifest.Resources
	authorizer *rbac.Authorizer
	why        bool
	// refused is true once an answer has been no.
	refused bool
}

func newAnswers(env *manifest.Environment, why bool) *answers {
	return &answers{resources: env.Resources, authorizer: rbac.New(env), why: why}
}

func (s *answers) write(w io.Writer, questions []rbac.Question) error {
	var text strings.Builder
	for _, question := range questions {
		access, requests := s.authorizer.User(question.User, question.Groups...), question.Requests(s.resources)
		if len(access.Denied(requests)) == 0 {
			text.WriteString("yes\n")
		} else {
			text.WriteString("no\n")
			s.refused = true
		}
		if s.why {
			writeReasons(&text, access, requests)
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func writeReasons(text *strings.Builder, access *rbac.Access, requests []rbac.Request) {
	for _, request := range requests {
		reason := "no binding allows it"
		if binding := access.Why(request); binding != nil {
			reason = fmt.Sprintf("%s gives %s", binding, binding.RoleRef())
		}
		text.WriteString(report.Terminal(fmt.Sprintf("  %s: %s", rbac.Describe([]rbac.Request{request})[0], reason)) + "\n")
	}
}

// writeRights prints a row for each target of each binding that applies where the question asks.
func (s *answers) writeRights(w io.Writer, question rbac.Question) error {
	rows := [][]string{{"RESOURCE", "NAME", "VERBS", "BINDING"}}
	for _, binding := range s.authorizer.User(question.User, question.Groups...).Bindings() {
		if binding.Namespace != "" && binding.Namespace != question.Scope() {
			continue
		}
		var last rbac.Request
		for i, right := range binding.Rights() {
			verb := right.Verb
			if right.Verb = ""; i > 0 && right == last {
				rows[len(rows)-1][2] += "," + verb
				continue
			}
			rows, last = append(rows, []string{right.Target(), cmp.Or(right.Name, "-"), verb, binding.String()}), right
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = report.Terminal(strings.Join(strings.Fields(cell), " "))
		}
		if _, err := fmt.Fprintln(table, strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}
