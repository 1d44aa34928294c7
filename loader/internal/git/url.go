package git

import (
	"path"
	"strings"
)

// SameURL reports whether two URLs name one repository, whatever their protocol, user or .git suffix.
func SameURL(a, b string) bool { return a != "" && normalize(a) == normalize(b) }

func normalize(url string) string {
	url = strings.ToLower(strings.TrimSpace(url))
	_, rest, hasScheme := strings.Cut(url, "://")
	if !hasScheme {
		rest = strings.Replace(url, ":", "/", 1)
	}
	host, path, _ := strings.Cut(rest, "/")
	host = strings.TrimSuffix(host[strings.LastIndexByte(host, '@')+1:], ":22")
	return host + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git")
}

// SameName reports whether two URLs end in the same repository name, as a fork's and its parent's do.
func SameName(a, b string) bool { return a != "" && path.Base(normalize(a)) == path.Base(normalize(b)) }
