package check

import (
	"context"
	"slices"
	"time"

	"github.com/kdrift/kdrift-lint/analyzers"
	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/report"
	"github.com/kdrift/kdrift-lint/loader"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Request says what to check.
type Request struct {
	View loader.View
	// Base is a Git ref. With it, only the findings that are new since the merge base are reported.
	Base string
	// Today decides which ignores have expired.
	Today time.Time
	// Probe, if set, looks for more findings once the rules have run.
	Probe Prober
}

// Prober returns findings beside the known ones of each pass, and how many renders it took.
type Prober func(ctx context.Context, c *Checker, snapshot *loader.Snapshot, passes []*analyzers.Pass, known [][]analyzers.Finding) ([]Located, int, error)

// Result is a finished check.
type Result struct {
	Snapshot *loader.Snapshot
	Passes   []*analyzers.Pass
	// Findings holds what is reported, an entry for each environment that has it.
	Findings []Located
	// Hidden holds what an ignore or the base revision took away.
	Hidden   []Located
	Document report.Document

	existing []Located
}

// WithExisting returns the document as it would be without a base revision.
func (r *Result) WithExisting() report.Document {
	doc := r.Document
	doc.Findings, doc.Existing = merge(slices.Concat(r.Findings, r.existing)), 0
	return doc
}

// Run checks a view.
func (c *Checker) Run(ctx context.Context, request Request) (*Result, error) {
	snapshot, err := c.Load(ctx, request.View)
	if err != nil {
		return nil, err
	}
	result := &Result{Snapshot: snapshot, Passes: c.Passes(snapshot.Environments), Document: c.Coverage(snapshot.Environments)}
	past := &base{snapshot: &loader.Snapshot{}}
	if request.Base != "" {
		if past, err = c.loadBase(ctx, request, result.Passes); err != nil {
			return nil, err
		}
	}
	findings, err := c.Findings(ctx, result.Passes)
	if err != nil {
		return nil, err
	}
	located := locate(ctx, result.Passes, findings, snapshot, past.snapshot)
	if request.Probe != nil {
		var probed []Located
		if probed, result.Document.ProbeRenders, err = request.Probe(ctx, c, snapshot, result.Passes, findings); err != nil {
			return nil, err
		}
		located = append(located, probed...)
	}
	ignores := c.ignores(snapshot, request.Today)
	located, ignored := partition(located, ignores.hides)
	located, existing := partition(located, past.has)
	result.Findings = append(located, c.staleFindings(ignores, snapshot, request)...)
	result.Hidden, result.existing = slices.Concat(ignored, existing), existing
	result.Document.Findings = merge(result.Findings)
	result.Document.Ignored, result.Document.Existing = len(merge(ignored)), len(merge(existing))
	return result, ctx.Err()
}

func partition(all []Located, hidden func(Located) bool) (kept, dropped []Located) {
	for _, located := range all {
		if hidden(located) {
			dropped = append(dropped, located)
		} else {
			kept = append(kept, located)
		}
	}
	return kept, dropped
}

// base is the findings of the base revision.
type base struct {
	snapshot *loader.Snapshot
	// severities is by environment and fingerprint.
	severities map[[2]string]analyzers.Severity
}

// loadBase checks the base revision, and gives each pass its past.
func (c *Checker) loadBase(ctx context.Context, request Request, passes []*analyzers.Pass) (*base, error) {
	snapshot, err := c.LoadBase(ctx, request.View, request.Base)
	if err != nil {
		return nil, err
	}
	var comparable []*analyzers.Pass
	for _, past := range c.Passes(snapshot.Environments) {
		i := slices.IndexFunc(passes, func(pass *analyzers.Pass) bool { return pass.Env.Name == past.Env.Name })
		if i >= 0 && !lostMore(past.Env, passes[i].Env) {
			passes[i].Base, comparable = past, append(comparable, past)
		}
	}
	findings, err := c.Findings(ctx, comparable)
	b := &base{snapshot: snapshot, severities: map[[2]string]analyzers.Severity{}}
	var old []Located
	if err == nil && request.Probe != nil {
		old, _, err = request.Probe(ctx, c, snapshot, comparable, findings)
	}
	for i, past := range comparable {
		for _, finding := range findings[i] {
			old = append(old, Located{Finding: finding, Environment: past.Env.Name})
		}
	}
	for _, located := range old {
		if !b.has(located) {
			b.severities[[2]string{located.Environment, Fingerprint(located.Finding)}] = located.Severity
		}
	}
	return b, err
}

// lostMore reports whether the base failed to render something that renders now. What it seems to lack might
// then pass for an old fault, so it hides nothing.
func lostMore(past, now *manifest.Environment) bool {
	return slices.ContainsFunc(past.Skipped, func(skip manifest.Skip) bool {
		return !skip.Remote && !skip.Excluded && !slices.ContainsFunc(now.Skipped, func(other manifest.Skip) bool { return other.Source == skip.Source })
	})
}

func (b *base) has(located Located) bool {
	return b.severities[[2]string{located.Environment, Fingerprint(located.Finding)}].AtLeast(located.Severity)
}
