package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/config"
	"github.com/kdrift/kdrift-lint/loader"
)

// readConfig returns the configuration that --config names, or else the nearest, or else the empty one.
func (a *app) readConfig(paths []string) (*config.Config, error) {
	if a.flags.config != "" {
		return a.readNamedConfig(paths)
	}
	path := config.Find(a.workDir, a.workDir)
	if len(paths) == 1 && paths[0] != "-" {
		path = cmp.Or(config.Find(a.absolute(paths[0]), a.workDir), path)
	}
	if path == "" {
		return &config.Config{}, nil
	}
	return config.Load(path, a.workDir)
}

// readNamedConfig refuses a file whose paths can mean nothing in what is checked, since they would be passed over.
func (a *app) readNamedConfig(paths []string) (*config.Config, error) {
	cfg, err := config.Load(a.absolute(a.flags.config), a.workDir)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	applies := slices.ContainsFunc(paths, func(path string) bool {
		root, inGit := loader.Root(a.absolute(path))
		relative, err := filepath.Rel(root, cfg.Path)
		return !inGit || err == nil && filepath.IsLocal(relative)
	})
	declares := slices.ContainsFunc(cfg.Project.Environments, func(e loader.Environment) bool { return len(e.Sources) > 0 })
	if !applies && (declares || len(cfg.Project.Exclude) > 0) {
		return nil, fmt.Errorf("%s lies outside the repository, and its exclude: and environments' sources are relative to it: copy it in", a.flags.config)
	}
	return cfg, nil
}
