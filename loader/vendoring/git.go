package vendoring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
)

// fetchGit reads a commit's files from a bare repository of its own. Nothing is checked out, so no hook
// or filter runs and no attribute changes a file.
func fetchGit(ctx context.Context, j job) (arrival, error) {
	if err := checkGitAddress(j.URL); err != nil {
		return arrival{}, err
	}
	dir, err := os.MkdirTemp("", "kdrift-git-")
	if err != nil {
		return arrival{}, err
	}
	defer os.RemoveAll(dir)
	git := gitDir(dir)
	if _, err := git.run(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return arrival{}, err
	}
	revision := cmp.Or(j.pinned, j.Version, "HEAD")
	if strings.HasPrefix(revision, rangePrefix) {
		if revision, err = git.newestTag(ctx, j.URL, revision); err != nil {
			return arrival{}, err
		}
	}
	commit, err := git.fetch(ctx, j.URL, revision)
	if err != nil {
		return arrival{}, err
	}
	return arrival{resolved: commit, content: store.Tree}, git.addTree(ctx, commit, j.draft)
}

// checkGitAddress gives a plain message for what git's own guards, which stay on, would refuse too.
func checkGitAddress(address string) error {
	scheme, _, _ := strings.Cut(address, "://")
	switch scheme {
	case "https", "http", "ssh", "git":
		return nil
	}
	host, path, scpLike := strings.Cut(address, ":")
	if scpLike && scheme == address && !strings.HasPrefix(host, "-") && !strings.Contains(host, "/") && !strings.HasPrefix(path, ":") {
		return nil
	}
	return errors.New("a Git address must be https://, http://, ssh://, git:// or user@host:path")
}

func (g gitDir) newestTag(ctx context.Context, address, wanted string) (string, error) {
	listing, err := g.run(ctx, "ls-remote", "--tags", "--refs", "--", address)
	if err != nil {
		return "", err
	}
	var tags []string
	for _, field := range strings.Fields(listing) {
		if tag, ok := strings.CutPrefix(field, "refs/tags/"); ok {
			tags = append(tags, tag)
		}
	}
	tag, err := newest(tags, wanted)
	return "refs/tags/" + tag, err
}

// fetch gets a branch, a tag or a commit, and returns the commit.
func (g gitDir) fetch(ctx context.Context, address, revision string) (string, error) {
	// Anything else would be an option or a refspec.
	if strings.ContainsAny(revision[:1], "-+") || strings.ContainsAny(revision, `:*?[\^~ `) || strings.ContainsFunc(revision, unicode.IsControl) {
		return "", fmt.Errorf("%q is no name of a branch, a tag or a commit", revision)
	}
	fetch := func(args ...string) error {
		_, err := g.run(ctx, append([]string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"}, args...)...)
		return err
	}
	name, err := "FETCH_HEAD", fetch("--depth=1", "--", address, revision)
	switch {
	case err == nil || isTransient(err):
	case isCommit(revision):
		// No server gives a commit by a short name, and some not by its full one.
		name, err = revision, fetch("--", address, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
	case strings.Contains(err.Error(), "does not support shallow"):
		err = fetch("--", address, revision)
	}
	if err != nil {
		return "", err
	}
	commit, err := g.run(ctx, "rev-parse", "--verify", "--quiet", name+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("the repository has no commit %s", revision)
	}
	return strings.TrimSpace(commit), nil
}

func isCommit(revision string) bool {
	const shortest = 7
	return len(revision) >= shortest && strings.Trim(revision, "0123456789abcdef") == ""
}
