package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/kdrift/kdrift-lint/analyzers/catalog"
	"github.com/kdrift/kdrift-lint/policies"
)

// files reads what a configuration names, and nothing outside its repository.
type files struct {
	root    *os.Root
	workDir string
}

func openFiles(dir, workDir string) (*files, error) {
	root, err := os.OpenRoot(boundary(dir, workDir))
	return &files{root, workDir}, err
}

func (f *files) close() { _ = f.root.Close() }

// name returns what people call an absolute path.
func (f *files) name(absolute string) string {
	if relative, err := filepath.Rel(f.workDir, absolute); err == nil {
		return filepath.ToSlash(relative)
	}
	return absolute
}

func (f *files) within(absolute string) (string, error) {
	relative, err := filepath.Rel(f.root.Name(), absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%s: it leads out of the repository", f.name(absolute))
	}
	return filepath.ToSlash(relative), nil
}

func (f *files) read(absolute string) ([]byte, error) {
	name, err := f.within(absolute)
	if err != nil {
		return nil, err
	}
	content, err := f.root.ReadFile(name)
	return content, f.explain(absolute, err)
}

func (f *files) explain(absolute string, err error) error {
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		return fmt.Errorf("%s: %w", f.name(absolute), cause.Err)
	}
	return err
}

// gather calls add for the file at a path, or for each wanted one below it. Finding none is a mistake.
func (f *files) gather(absolute string, wanted func(name string) bool, add func(name string, content []byte)) error {
	top, err := f.within(absolute)
	if err != nil {
		return err
	}
	found := false
	err = fs.WalkDir(f.root.FS(), top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !wanted(name) {
			return err
		}
		file := filepath.Join(f.root.Name(), name)
		content, err := f.read(file)
		add(f.name(file), content)
		found = true
		return err
	})
	if err == nil && !found {
		return fmt.Errorf("%s holds no file of that kind", f.name(absolute))
	}
	return f.explain(absolute, err)
}

func isPolicyFile(name string) bool {
	return path.Ext(name) == ".rego" || slices.Contains([]string{"data.json", "data.yaml"}, path.Base(name))
}

func (c *Config) setExtensions(f file, files *files) error {
	var mistakes []error
	gather := func(entries []text, wanted func(string) bool, add func(string, []byte)) {
		for _, entry := range entries {
			if err := files.gather(filepath.Join(c.Project.Dir, entry.Value), wanted, add); err != nil {
				mistakes = append(mistakes, mistake(entry.At, "%w", err))
			}
		}
	}
	gather(f.Controllers, func(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }, func(name string, content []byte) {
		c.Controllers = append(c.Controllers, catalog.File{Name: name, Data: content})
	})
	gather(f.Policies, isPolicyFile, func(name string, content []byte) {
		c.Policies = append(c.Policies, policies.File{Name: name, Content: content})
	})
	return errors.Join(mistakes...)
}

// PoliciesIn returns the policies in a directory that the command line names.
func PoliciesIn(dir, workDir string) ([]policies.File, error) {
	files, err := openFiles(dir, workDir)
	if err != nil {
		return nil, err
	}
	defer files.close()
	var found []policies.File
	err = files.gather(dir, isPolicyFile, func(name string, content []byte) {
		found = append(found, policies.File{Name: name, Content: content})
	})
	return found, err
}
