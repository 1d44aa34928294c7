package kustomize

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// target returns the path in the tree that an entry names. A remote one is noted for the rewrite.
func (p *plan) target(l *layer, entry string, changes *rewrite) string {
	remote, within, ok := ParseRemote(entry)
	if !ok {
		if path.IsAbs(entry) {
			return entry
		}
		return p.inArtifact(l, entry, changes)
	}
	name := path.Join(p.tree.Locate(remote), within)
	local := strings.Repeat("../", len(strings.Split(path.Join("root", l.dir), "/"))-1) + name
	if p.tree.Kind(name) == tree.File {
		// kustomize reads no file outside the kustomization's directory, so it is given a copy there.
		local = fmt.Sprintf(".kdrift-file-%d/%s", len(changes.local), path.Base(entry))
		if content, err := p.tree.ReadFile(name); err == nil {
			p.served[path.Join(l.dir, local)] = content
		}
	}
	if changes.local == nil {
		changes.local = map[string]string{}
	}
	changes.local[entry] = local
	return name
}

var (
	gitHost   = regexp.MustCompile(`(?i)^(?:git::)?((?:https?|ssh)://[^/]+/|[a-z][\w-]*@[^/:]+[:/]|github\.com[/:])(.+)$`)
	gitMarker = regexp.MustCompile(`^(.*_git/[^/]+)/?(.*)$|^(.*?)//(.*)$|^(.*?\.git)(?:/(.*))?$`)
	gitForge  = regexp.MustCompile(`(?i)github\.com|gitlab|bitbucket|codeberg`)
)

// ParseRemote reads an entry that kustomize would fetch, and returns the path within the remote. kustomize
// tells a file from a repository by trying both; offline, the look of the URL has to do.
func ParseRemote(entry string) (remote manifest.Remote, within string, ok bool) {
	address, query, _ := strings.Cut(entry, "?")
	match := gitHost.FindStringSubmatch(address)
	if match == nil {
		return manifest.Remote{}, "", false
	}
	host, rest := match[1], match[2]
	// What does not parse as a query has no ref.
	parameters, _ := url.ParseQuery(query)
	ref := parameters.Get("ref")
	if ref == "" {
		ref = parameters.Get("version")
	}
	marked := gitMarker.FindStringSubmatch(rest)
	looksLikeFile := tree.IsYAML(rest) || path.Ext(rest) == ".json" || marked == nil && !parameters.Has("ref") && !gitForge.MatchString(host)
	if strings.HasPrefix(strings.ToLower(entry), "http") && looksLikeFile {
		return manifest.Remote{Type: manifest.RemoteFile, URL: entry}, store.RemoteFile, true
	}
	var repository string
	if marked != nil {
		repository, within = marked[1]+marked[3]+marked[5], marked[2]+marked[4]+marked[6]
	} else {
		steps := strings.SplitN(rest, "/", 3)
		repository = strings.Join(steps[:min(2, len(steps))], "/")
		within = strings.TrimPrefix(rest[len(repository):], "/")
	}
	if strings.HasPrefix(strings.ToLower(host), "github.com") {
		host = "https://github.com/"
	}
	return manifest.Remote{Type: manifest.RemoteGit, URL: host + repository, Version: ref}, path.Clean("/" + within)[1:], true
}
