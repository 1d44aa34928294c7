package yamlfile

import "strings"

const schemaKey = "openAPIV3Schema:"

// WithoutSchemas returns the text with the schemas of its CRDs emptied. They are often nine tenths of an
// install, and no rule reads them. A schema that may hold a syntax error stays, so that the error is found.
func WithoutSchemas(text string) string {
	if !strings.Contains(text, schemaKey) {
		return text
	}
	var out strings.Builder
	rest := text
	for _, document := range New("", false, []byte(text)).Documents() {
		start := strings.Index(rest, document.Text)
		out.WriteString(rest[:start])
		rest = rest[start+len(document.Text):]
		if head, ok := scanHead(document.Text); ok && head.Kind == "CustomResourceDefinition" {
			writeWithoutSchemas(&out, document.Text)
		} else {
			out.WriteString(document.Text)
		}
	}
	out.WriteString(rest)
	return out.String()
}

func writeWithoutSchemas(out *strings.Builder, text string) {
	inSpec := false
	for text != "" {
		line, rest := cutLine(text)
		text = rest
		if line[0] != ' ' && hasContent(line) {
			inSpec = strings.TrimSpace(line) == "spec:"
		}
		if inSpec && strings.TrimSpace(line) == schemaKey {
			indent := indentOf(line)
			if length, sound := blockBelow(rest, indent); sound && length > 0 {
				line, text = line[:indent]+schemaKey+" {}\n", rest[length:]
			}
		}
		out.WriteString(line)
	}
}

func cutLine(text string) (line, rest string) {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1], text[end+1:]
	}
	return text, ""
}

func indentOf(line string) int {
	indent := 0
	for indent < len(line) && line[indent] == ' ' {
		indent++
	}
	return indent
}
