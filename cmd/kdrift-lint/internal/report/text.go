package report

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kdrift/kdrift-lint/analyzers"
)

// The terminal's styles, as SGR parameters.
const (
	bold   = "1"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "34"
	cyan   = "1;36"
)

var severityStyle = map[analyzers.Severity]string{analyzers.Error: red, analyzers.Warning: yellow, analyzers.Info: cyan}

// printer writes the text format.
type printer struct {
	out *bytes.Buffer
	Options
}

func writeText(out *bytes.Buffer, doc Document, opts Options) error {
	p := printer{out, opts}
	for _, finding := range shown(doc, opts) {
		p.finding(finding)
		p.line()
	}
	p.skips(doc.Skipped)
	p.line(p.paint(verdictStyle(doc), tally(doc, opts)), " · ", coverage(doc))
	return nil
}

// WriteSkips writes the text format's account of skipped sources, for commands that report no findings.
func WriteSkips(w io.Writer, skips []Skip, opts Options) error {
	var out bytes.Buffer
	printer{&out, opts}.skips(skips)
	_, err := out.WriteTo(w)
	return err
}

func verdictStyle(doc Document) string {
	switch {
	case countOf(doc.Findings, analyzers.Error) > 0, incomplete(doc):
		return red
	case countOf(doc.Findings, analyzers.Warning) > 0:
		return yellow
	}
	return green
}

func (p printer) line(parts ...string) {
	p.out.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

func (p printer) paint(style, text string) string {
	if !p.Color || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (p printer) finding(f Finding) {
	style := severityStyle[f.Severity]
	p.line(p.paint(style, Terminal(fmt.Sprintf("%s[%s]", f.Severity, f.Rule))), ": ", p.paint(bold, Terminal(f.Message)))
	p.environments(f.Environments)
	gutter := 2
	for _, place := range f.places() {
		gutter = max(gutter, len(strconv.Itoa(place.Location.Line)))
	}
	p.place(f.Place, gutter, style)
	related, more := f.someRelated(p.Options)
	for _, place := range related {
		p.place(place, gutter, blue)
	}
	if more > 0 {
		p.line("  and ", Count(more, "more place"), " (see --verbose)")
	}
	p.notes(f.advice())
}

func (p printer) environments(names []string) {
	switch {
	case len(names) == 0:
	case p.Verbose:
		p.line("  in ", Terminal(strings.Join(names, ", ")))
	default:
		p.line("  in ", Terminal(someOf(names)))
	}
}

func (p printer) place(place Place, gutter int, style string) {
	where := place.where()
	if where != "" {
		p.line("  ", p.paint(blue, "-->"), " ", Terminal(where))
	}
	margin := func(line string) string { return p.paint(blue, fmt.Sprintf("  %*s |", gutter, line)) + " " }
	label := Terminal(place.Label)
	if source, ok := excerptOf(place.Location); ok {
		p.line(margin(strconv.Itoa(place.Location.Line)), Terminal(source.String()))
		if source.Marked != "" {
			indent, carets := strings.Repeat(" ", cells(source.Before)), strings.Repeat("^", cells(source.Marked))
			label = indent + p.paint(style, strings.TrimSpace(carets+" "+label))
		}
	}
	if label != "" {
		p.line(margin(""), label)
	}
}

func (p printer) notes(notes []analyzers.Note) {
	width := 0
	for _, note := range notes {
		width = max(width, cells(Terminal(note.Label))+2)
	}
	for _, note := range notes {
		label := Terminal(note.Label) + ":"
		lead := p.paint(bold, label) + strings.Repeat(" ", width-cells(label))
		for _, line := range lines(note.Text) {
			p.line("  ", lead, Terminal(line))
			lead = strings.Repeat(" ", width)
		}
	}
}

func (p printer) skips(skips []Skip) {
	all := gaps(skips)
	for _, gap := range withCause(all, failed) {
		p.gap(gap, red)
	}
	p.notVendored(withCause(all, notVendored))
	if p.Verbose {
		for _, gap := range withCause(all, onRequest) {
			p.gap(gap, cyan)
		}
	}
}

func (p printer) gap(g gap, style string, more ...analyzers.Note) {
	p.line(p.paint(style, "skipped"), ": ", p.paint(bold, Terminal(g.title())))
	p.environments(g.Environments)
	p.notes(append([]analyzers.Note{{Label: "cause", Text: g.Reason}}, more...))
	p.line()
}

// notVendored groups a long list, since all of it has one cure.
func (p printer) notVendored(remote []gap) {
	fix := analyzers.Note{Label: "fix", Text: remoteAdvice}
	if len(remote) <= fewRemote || p.Verbose {
		for _, gap := range remote {
			p.gap(gap, red, fix)
		}
		return
	}
	p.line(p.paint(red, "skipped"), ": ", p.paint(bold, notVendoredTitle(remote)))
	for _, gap := range remote[:fewRemote] {
		p.line("  - ", Terminal(gap.brief()))
	}
	p.line("  and ", number(len(remote)-fewRemote), " more (see --verbose)")
	p.notes([]analyzers.Note{fix})
	p.line()
}
