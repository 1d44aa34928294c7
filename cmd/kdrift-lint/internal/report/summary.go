package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kdrift/kdrift-lint/analyzers"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Count writes a number with its noun: "1 error", "1,903 objects".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return number(n) + " " + noun + "s"
}

// Worded spells the stand-in for a release's namespace as the placeholder that it is.
func Worded(text string) string {
	return strings.ReplaceAll(text, manifest.ReleaseNamespace, "RELEASE-NAMESPACE")
}

func number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// shown returns the findings that a format for people lists.
func shown(doc Document, opts Options) []Finding {
	return slices.DeleteFunc(slices.Clone(doc.Findings), func(f Finding) bool {
		return f.Severity == analyzers.Info && !opts.Verbose
	})
}

func countOf(findings []Finding, severity analyzers.Severity) int {
	n := 0
	for _, finding := range findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

// tally says what was found.
func tally(doc Document, opts Options) string {
	text := Count(countOf(doc.Findings, analyzers.Error), "error") + ", " + Count(countOf(doc.Findings, analyzers.Warning), "warning")
	if infos := countOf(doc.Findings, analyzers.Info); infos > 0 {
		text += ", " + number(infos) + " info"
		if !opts.Verbose {
			text += " (see --verbose)"
		}
	}
	if doc.Ignored > 0 {
		text += ", " + number(doc.Ignored) + " ignored"
	}
	if doc.Existing > 0 {
		text += ", " + number(doc.Existing) + " already in the base"
	}
	return text
}

// coverage says what was checked and what was not.
func coverage(doc Document) string {
	objects := 0
	for _, env := range doc.Environments {
		objects += env.Objects
	}
	text := Count(len(doc.Environments), "environment") + ", " + Count(objects, "object") + ", "
	if doc.ProbeRenders > 0 {
		text += Count(doc.ProbeRenders, "probe render") + ", "
	}
	all := SkippedSources(doc.Skipped)
	requested := all - SkippedSources(slices.DeleteFunc(slices.Clone(doc.Skipped), func(s Skip) bool { return s.Requested }))
	text += Count(all, "source") + " skipped"
	switch requested {
	case 0:
		return text
	case all:
		return text + " on request"
	}
	return text + " (" + number(requested) + " on request)"
}

func summary(doc Document, opts Options) string { return tally(doc, opts) + " · " + coverage(doc) }

// someOf lists the first few names and counts the rest.
func someOf(names []string) string {
	const most = 6
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most-1], ", ") + " and " + number(len(names)-most+1) + " more"
}
