package report

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terminal makes text safe to print as part of one line. Line ends, escape sequences and characters
// that reorder or hide text are spelt out as in Go, and so is what a CI runner would take for a command.
func Terminal(text string) string {
	text = visible(text)
	text = strings.ReplaceAll(text, "##[", `##\x5b`)
	text = strings.ReplaceAll(text, "##vso[", `##vso\x5b`)
	rest, colons := strings.CutPrefix(strings.TrimSpace(text), "::")
	if first, _ := utf8.DecodeRuneInString(rest); colons && unicode.IsLetter(first) {
		return strings.Replace(text, "::", `:\x3a`, 1)
	}
	return text
}

// visible spells out what a reader would not see as it is.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if hidden(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// lines splits text that is meant to have several lines.
func lines(text string) []string {
	text = strings.ReplaceAll(strings.TrimRight(text, "\r\n"), "\r\n", "\n")
	return strings.Split(strings.ReplaceAll(text, "\t", "  "), "\n")
}

// Markdown makes text safe as part of one line or table cell of Markdown: it yields no markup, link or mention.
func Markdown(text string) string {
	// Code hosts find mentions and issue numbers after they have undone backslashes.
	const zeroWidthSpace = "&#8203;"
	text = strings.TrimSpace(visible(text))
	var b strings.Builder
	for i, r := range text {
		before, after := text[:i], text[i+utf8.RuneLen(r):]
		if isMarkup(r, before, after) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		if r == '@' || r == '#' {
			b.WriteString(zeroWidthSpace)
		}
	}
	return b.String()
}

func isMarkup(r rune, before, after string) bool {
	switch r {
	case '-', '+', '=', '/': // a list, a heading's underline, or a GitLab quick action
		return before == ""
	case ':': // a link, or a CI runner's command
		return before == "" || strings.HasPrefix(after, "//")
	case '.', ')': // a link, or a numbered list
		number := before != "" && strings.TrimLeft(before, "0123456789") == ""
		return strings.HasSuffix(before, "www") || number && (after == "" || after[0] == ' ')
	}
	return strings.ContainsRune("\\`*_[]<>|&~#$", r)
}

// markdownCode sets text as a code span. In a table cell, use Markdown instead: a bar would end the cell.
func markdownCode(text string) string {
	text = Terminal(text)
	fence := fenceFor(text, 1)
	if text == "" || len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// MarkdownBlock sets lines of text as a fenced block that they cannot end. The result ends with a line end.
func MarkdownBlock(language, text string) string {
	fence := fenceFor(text, 3)
	var b strings.Builder
	b.WriteString(fence + language + "\n")
	for _, line := range lines(text) {
		b.WriteString(Terminal(line) + "\n")
	}
	return b.String() + fence + "\n"
}

// fenceFor returns more backticks than the text has in a row.
func fenceFor(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}
