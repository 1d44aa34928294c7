package cli

import (
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/check"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/report"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/scoreboard"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/sheet"
	"github.com/kdrift/kdrift-lint/loader"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

func (a *app) versionsCommand() *cobra.Command {
	var gate bool
	cmd := &cobra.Command{
		Use:   "versions [PATH…]",
		Short: "Show the version matrix, and whether each environment has converged",
		Long: `Show which versions each environment runs, which ones its controllers are told,
what the next reconcile will write, and whether those controllers can start.`,
		Example: `  kdrift-lint versions
  kdrift-lint versions --env prod --check
  kubectl get deploy,sts,ds,cm -A -o yaml | kdrift-lint versions -`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			outputs, result, err := a.checkForAnswer(cmd.Context(), paths)
			if err != nil {
				return err
			}
			var places promises
			doc := scoreboard.Build(result.Passes, result.Document, places.promise)
			places.keep(cmd.Context(), result.Snapshot)
			if err := emitAnswer(a, outputs, doc, doc.Sheet(a.flags.verbose)); err != nil {
				return err
			}
			if err := a.reportSkips(doc.Skipped); err != nil || !gate || doc.Converged() {
				return err
			}
			return exitCode(exitFindings)
		},
	}
	cmd.Flags().BoolVar(&gate, "check", false, "exit 1 unless every environment has converged")
	return cmd
}

// checkForAnswer runs the check for a command that prints an answer instead of the findings.
func (a *app) checkForAnswer(ctx context.Context, paths []string) ([]output, *check.Result, error) {
	outputs, err := a.outputs("text", "json", "markdown")
	if err != nil {
		return nil, nil, err
	}
	checker, err := a.checker(paths)
	if err != nil {
		return nil, nil, err
	}
	result, err := checker.Run(ctx, check.Request{View: a.view(paths), Today: time.Now()})
	return outputs, result, err
}

func emitAnswer[T any](a *app, outputs []output, doc T, laidOut *sheet.Sheet) error {
	return a.emit(outputs, func(w io.Writer, format string, color bool) error {
		if format == "json" {
			return report.JSON(w, doc)
		}
		return laidOut.Write(w, sheet.Style{Markdown: format == "markdown", Color: color})
	})
}

// promises collects fields, since finding their lines may render and is best done for all at once.
type promises struct {
	places    []loader.Place
	locations []*manifest.Location
}

func (p *promises) promise(field manifest.Field) *manifest.Location {
	location := &manifest.Location{}
	p.places, p.locations = append(p.places, loader.Place{Field: field}), append(p.locations, location)
	return location
}

func (p *promises) keep(ctx context.Context, snapshot *loader.Snapshot) {
	for i, location := range snapshot.Locate(ctx, p.places) {
		*p.locations[i] = location
	}
}
