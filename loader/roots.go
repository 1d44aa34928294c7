package loader

import (
	"os"
	"path/filepath"

	"github.com/kdrift/kdrift-lint/loader/internal/git"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
)

// realPath resolves links as far as the path exists.
func realPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil && name != "" {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name && filepath.IsAbs(name) {
		return filepath.Join(realPath(parent), filepath.Base(name))
	}
	return name
}

func under(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

func (l *Loader) absolute(name string) string { return realPath(under(l.options.WorkDir, name)) }

// within returns the path in the tree at root of an absolute name, and whether it lies there.
func within(root, name string) (string, bool) {
	relative, err := filepath.Rel(root, name)
	return filepath.ToSlash(relative), root != "" && err == nil && filepath.IsLocal(relative)
}

// rootOf returns the limit of what the files under a path may name: its repository, or without Git the
// configuration's directory, the working directory or the path itself.
func (l *Loader) rootOf(name string) string {
	if repository, ok := git.Containing(name); ok {
		return string(repository)
	}
	for _, dir := range []string{l.options.Project.Dir, l.options.WorkDir} {
		if _, ok := within(dir, name); ok {
			return dir
		}
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return name
	}
	return filepath.Dir(name)
}

func (l *Loader) lockDir(root string) string {
	if _, ok := within(root, l.options.Project.Dir); ok {
		return l.options.Project.Dir
	}
	return root
}

func (l *Loader) describe(root string, view View) tree.Description {
	d := tree.Description{
		Root: root, WorkDir: l.options.WorkDir, Revision: view.Revision, Tracked: l.options.Tracked,
		StoreDir: l.options.VendorDir, MaxFileMiB: l.options.Project.Limits.FileMiB,
		Aliases: l.aliases(), Edits: map[string][]byte{},
	}
	d.LockDir, _ = within(root, l.lockDir(root))
	for name, content := range view.Edits {
		if inside, ok := within(root, l.absolute(name)); ok {
			d.Edits[inside] = content
		}
	}
	return d
}

// aliases returns the directories that stand in for remote sources, with their links resolved.
func (l *Loader) aliases() map[string]string {
	aliases := map[string]string{}
	for url, dir := range l.options.Project.Sources {
		aliases[url] = realPath(under(l.options.Project.Dir, dir))
	}
	return aliases
}
