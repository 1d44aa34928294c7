package cli

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/kdrift/kdrift-lint/analyzers"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/check"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/report"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/scoreboard"
	"github.com/kdrift/kdrift-lint/loader"
)

type lintFlags struct {
	base string
}

func (a *app) lintCommand() *cobra.Command {
	var flags lintFlags
	cmd := &cobra.Command{
		Use:   "lint [PATH…]",
		Short: "Report findings",
		Long: `It renders each environment under the paths, or under the working directory, and
checks it as a whole. The path - is standard input. It never contacts a cluster.

Exit codes: 0 nothing to report, 1 findings, 2 wrong usage or configuration,
3 a source could not be rendered.`,
		Example: `  kdrift-lint
  kdrift-lint --env prod --base origin/main
  kdrift-lint charts/api --values prod.yaml --namespace api
  kdrift-lint --format github --format sarif=kdrift.sarif`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := mistypedCommand(cmd, paths); err != nil {
				return err
			}
			return a.lint(cmd.Context(), paths, flags)
		},
	}
	cmd.Flags().StringVar(&flags.base, "base", "", "report only what is new since the merge base with `REF`")
	return cmd
}

func (a *app) lint(ctx context.Context, paths []string, flags lintFlags) error {
	outputs, err := a.outputs(report.Formats()...)
	if err != nil {
		return err
	}
	checker, err := a.checker(paths)
	if err != nil {
		return err
	}
	result, err := checker.Run(ctx, check.Request{View: a.view(paths), Base: flags.base, Today: time.Now()})
	if err != nil {
		return err
	}
	options := report.Options{Verbose: a.flags.verbose || a.flags.failOn == "info", Version: a.version, Rules: checker.Rules(), RepoPrefix: a.repoPrefix()}
	if slices.ContainsFunc(outputs, func(o output) bool { return o.format == "html" }) {
		// The page shows no input's line, so none is looked for.
		options.Scoreboards, options.Matrix = scoreboard.Build(result.Passes, result.WithExisting(), new(promises).promise).ForHTML()
	}
	options.FailOn = analyzers.Severity(a.flags.failOn)
	err = a.emit(outputs, func(w io.Writer, format string, color bool) error {
		options.Color = color
		return report.Write(w, format, result.Document, options)
	})
	if err != nil {
		return err
	}
	return a.verdict(result.Document)
}

// verdict returns the exit code of a check. A source that did not render wins over findings.
func (a *app) verdict(doc report.Document) error {
	if err := skipsCode(doc.Skipped); err != nil {
		return err
	}
	if slices.ContainsFunc(doc.Findings, func(f report.Finding) bool { return f.Severity.AtLeast(analyzers.Severity(a.flags.failOn)) }) {
		return exitCode(exitFindings)
	}
	return nil
}

// repoPrefix returns the working directory relative to its repository's root.
func (a *app) repoPrefix() string {
	root, ok := loader.Root(a.workDir)
	prefix, err := filepath.Rel(root, a.workDir)
	if !ok || err != nil || prefix == "." {
		return ""
	}
	return filepath.ToSlash(prefix)
}
