package appset

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// pattern is an item under a git generator's directories or files.
type pattern struct {
	Path    string `json:"path"`
	Exclude bool   `json:"exclude"`
}

// selects reports whether a pattern includes the name and none excludes it, in whatever order.
func selects(patterns []pattern, name string, match func(glob, name string) bool) bool {
	included := false
	for _, p := range patterns {
		if match(p.Path, name) {
			if p.Exclude {
				return false
			}
			included = true
		}
	}
	return included
}

// globMatches lets a malformed pattern match nothing, as Argo CD does.
func globMatches(glob, name string) bool {
	matched, _ := path.Match(glob, name)
	return matched
}

// matchDirectories lists only directories that could hold a match, since the cache watches each listing.
func matchDirectories(repository fs.FS, patterns []pattern) ([]string, error) {
	var dirs []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || !entry.IsDir() {
			return err
		}
		if strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if selects(patterns, name, globMatches) {
			dirs = append(dirs, name)
		}
		if !slices.ContainsFunc(patterns, func(p pattern) bool { return !p.Exclude && reachesBelow(p.Path, name) }) {
			return fs.SkipDir
		}
		return nil
	})
	return dirs, err
}

func reachesBelow(glob, dir string) bool {
	segments, depth := strings.Split(glob, "/"), strings.Count(dir, "/")+1
	return len(segments) > depth && globMatches(strings.Join(segments[:depth], "/"), dir)
}

func matchFiles(repository fs.FS, patterns []pattern) ([]string, error) {
	var files []string
	visit := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case !entry.IsDir() && selects(patterns, name, pathspecMatches):
			files = append(files, name)
		}
		return nil
	}
	for _, p := range patterns {
		if p.Exclude {
			continue
		}
		root := path.Clean(p.Path)
		if wildcard := strings.IndexAny(root, `*?[\`); wildcard >= 0 {
			root = path.Dir(root[:wildcard])
		}
		if err := fs.WalkDir(repository, root, visit); err != nil {
			return nil, err
		}
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// pathspecMatches matches as `git ls-files` does, which Argo CD runs by default: a directory stands for
// all below it, and a wildcard also matches slashes.
func pathspecMatches(glob, name string) bool {
	glob = path.Clean(glob)
	if glob == "." || glob == name || strings.HasPrefix(name, glob+"/") {
		return true
	}
	glob = strings.ReplaceAll(glob, "[!", "[^")
	return globMatches(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
}
