package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// layout is the directory of the store that holds entries of today's format.
const layout = "v1"

const digestPrefix = "sha256:"

// Content says what an entry holds.
type Content string

// What an entry may hold.
const (
	Chart Content = "chart" // ChartFile
	File  Content = "file"  // RemoteFile
	Tree  Content = "tree"  // any files and links
)

// Entry names one zip file of the store by what it holds.
type Entry struct {
	Content Content
	// Digest is "sha256:" and 64 hexadecimal digits.
	Digest string
}

func (e Entry) path() string {
	return filepath.Join(layout, string(e.Content)+"-"+strings.TrimPrefix(e.Digest, digestPrefix)+".zip")
}

// single returns the name of the only file in such an entry, or "" for a tree.
func (c Content) single() string {
	switch c {
	case Chart:
		return ChartFile
	case File:
		return RemoteFile
	default:
		return ""
	}
}

// member is a file or link in an entry.
type member struct {
	name string
	link bool
	sum  string
}

// digest depends on the members alone, and not on how a release of Go orders or compresses them.
func digest(content Content, members []member) (string, error) {
	if name := content.single(); name != "" {
		if len(members) != 1 || members[0].name != name || members[0].link {
			return "", fmt.Errorf("it must hold %s and nothing else", name)
		}
		return digestPrefix + members[0].sum, nil
	}
	var listing []byte
	for _, m := range slices.SortedFunc(slices.Values(members), func(a, b member) int { return strings.Compare(a.name, b.name) }) {
		kind := "file"
		if m.link {
			kind = "link"
		}
		listing = fmt.Appendf(listing, "%s %s %s\n", m.sum, kind, m.name)
	}
	return digestPrefix + sum(listing), nil
}

func sum(data []byte) string {
	hash := sha256.Sum256(data)
	return hex.EncodeToString(hash[:])
}

func isSum(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}

// ValidName reports whether an entry can hold a file of that name: a clean relative path in UTF-8
// with no backslash and no line break.
func ValidName(name string) bool {
	return name != "." && fs.ValidPath(name) && !strings.ContainsAny(name, "\\\n\x00")
}
