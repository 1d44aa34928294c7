package yamlfile

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// mostAliased bounds the nodes that the aliases of one document may stand for.
const mostAliased = 500_000

// multiplies reports whether a document's aliases stand for too many nodes, or for a node that holds them.
func multiplies(document *yaml.Node) bool {
	// sizes holds the anchored nodes that have ended, with their aliases expanded.
	sizes, aliased := map[*yaml.Node]int{}, 0
	var measure func(*yaml.Node) int
	measure = func(node *yaml.Node) int {
		if aliased > mostAliased {
			return 0
		}
		if node.Kind == yaml.AliasNode {
			size, ended := sizes[node.Alias]
			if !ended {
				size = mostAliased + 1
			}
			aliased += size
			return size
		}
		size := 1
		for _, child := range node.Content {
			size += measure(child)
		}
		if node.Anchor != "" {
			sizes[node] = size
		}
		return size
	}
	measure(document)
	return aliased > mostAliased
}

// MayHaveAliases reports, without parsing, whether the text has what looks like an anchor and an alias.
func (d *Document) MayHaveAliases() bool { return marksName(d.Text, "&") && marksName(d.Text, "*") }

// marksName reports whether the sign starts a word somewhere, unlike those in "a && b" and "*".
func marksName(text, sign string) bool {
	for {
		before, after, found := strings.Cut(text, sign)
		if !found || after == "" {
			return false
		}
		startsWord := before == "" || strings.IndexByte(" \t\r\n[{,:?", before[len(before)-1]) >= 0
		if startsWord && strings.IndexByte(" \t\r\n&*\"'", after[0]) < 0 {
			return true
		}
		text = after
	}
}
