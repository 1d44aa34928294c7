package yamlfile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// blockBelow measures the lines at the start of text that are indented deeper than their key, and reports
// whether they are surely valid YAML. It knows only the plain block style that generators write, at a
// small part of a parser's cost; anything else it calls unsound.
func blockBelow(text string, keyIndent int) (length int, sound bool) {
	s := blockScanner{rest: text, open: []collection{{indent: keyIndent}}, wantsValue: true}
	for {
		line, ok := s.peek()
		if !ok || hasContent(line) && indentOf(line) <= keyIndent {
			isListBelowKey := ok && indentOf(line) == keyIndent && line[keyIndent] == '-'
			length = len(text) - len(s.rest)
			return length, !isListBelowKey && printable(text[:length])
		}
		s.advance()
		if hasContent(line) && !s.entry(line) {
			return 0, false
		}
	}
}

// collection is a map or a list that later lines may continue.
type collection struct {
	indent int
	list   bool
}

type blockScanner struct {
	rest string
	open []collection
	// wantsValue is true after a key or a dash with nothing behind it.
	wantsValue bool
}

func (s *blockScanner) peek() (string, bool) {
	line, _ := cutLine(s.rest)
	return strings.TrimRight(line, " \r\n"), s.rest != ""
}

func (s *blockScanner) advance() { _, s.rest = cutLine(s.rest) }

// entry reads a line that starts with dashes or a key.
func (s *blockScanner) entry(line string) bool {
	indent := indentOf(line)
	content, inList := line[indent:], false
	for strings.HasPrefix(content, "- ") {
		if !s.enter(collection{indent, true}) {
			return false
		}
		skip := 2 + indentOf(content[2:])
		indent, content, inList = indent+skip, content[skip:], true
	}
	key, value, isKey := strings.Cut(content+" ", ": ")
	if !isKey || !simpleKey(key) {
		return inList && s.value(content)
	}
	if !s.enter(collection{indent, false}) {
		return false
	}
	value = strings.Trim(value, " ")
	return value == "" || s.value(value)
}

// enter starts or continues the collection that an entry belongs to.
func (s *blockScanner) enter(c collection) bool {
	top := s.open[len(s.open)-1]
	starts := s.wantsValue && (c.indent > top.indent || c.indent == top.indent && c.list && !top.list)
	s.wantsValue = true
	if starts {
		s.open = append(s.open, c)
		return true
	}
	for len(s.open) > 1 && (top.indent > c.indent || top.indent == c.indent && top.list && !c.list) {
		s.open = s.open[:len(s.open)-1]
		top = s.open[len(s.open)-1]
	}
	return top == c
}

func simpleKey(key string) bool {
	for i, c := range []byte(key) {
		letter := c|0x20 >= 'a' && c|0x20 <= 'z' || c == '$' || c == '_'
		if !letter && (i == 0 || (c < '0' || c > '9') && c != '-' && c != '.' && c != '/') {
			return false
		}
	}
	return key != "" && len(key) < 256
}

// value reads a scalar and the lines that continue it.
func (s *blockScanner) value(first string) bool {
	s.wantsValue = false
	switch first {
	case "{}", "[]":
		return true
	case "|", "|-", "|+", ">", ">-", ">+":
		return s.literal()
	}
	if first[0] == '\'' || first[0] == '"' {
		return s.quoted(first)
	}
	negative := len(first) > 1 && first[0] == '-' && first[1] != ' '
	if !negative && strings.IndexByte("-?:,[]{}#&*!|>%@`.", first[0]) >= 0 {
		return false
	}
	for line, more := first, true; more; line, more = s.continuation() {
		if strings.HasSuffix(line, ":") || strings.Contains(line, ": ") || strings.Contains(line, " #") || strings.Contains(line, "\t") {
			return false
		}
	}
	return true
}

// continuation takes the next line if it is empty or lies within the current entry.
func (s *blockScanner) continuation() (string, bool) {
	line, ok := s.peek()
	if !ok || line != "" && indentOf(line) <= s.open[len(s.open)-1].indent {
		return "", false
	}
	s.advance()
	return line, true
}

func (s *blockScanner) literal() bool {
	first, _ := s.peek()
	indent := indentOf(first)
	if first == "" || first[indent] == '\t' {
		return false
	}
	for line, more := s.continuation(); more; line, more = s.continuation() {
		if line != "" && indentOf(line) < indent {
			return false
		}
	}
	return true
}

func (s *blockScanner) quoted(first string) bool {
	quote := first[0]
	for line, more := first[1:], true; more; line, more = s.continuation() {
		for i := 0; i < len(line); i++ {
			switch {
			case quote == '"' && line[i] == '\\':
				if i++; i < len(line) && strings.IndexByte(`nt"\ `, line[i]) < 0 {
					return false
				}
			case quote == '\'' && strings.HasPrefix(line[i:], "''"):
				i++
			case line[i] == quote:
				return i == len(line)-1
			}
		}
	}
	return false
}

// printable reports whether YAML allows every character, and takes none but \n and \r\n for a line's end.
func printable(text string) bool {
	for i, r := range text {
		switch {
		case r >= ' ' && r < unicode.MaxASCII, r == '\n':
		case r == '\t':
			// A tab is safe only between other characters.
			if strings.TrimLeft(text[strings.LastIndexByte(text[:i], '\n')+1:i], " ") == "" {
				return false
			}
		case r == '\r' && strings.HasPrefix(text[i:], "\r\n"):
		case r == utf8.RuneError || !unicode.IsGraphic(r):
			return false
		}
	}
	return true
}
