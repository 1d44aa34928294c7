package discover

import (
	"maps"
	"path"
	"slices"

	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

func manifestsPlan(dir string, files []string, why string) render.Plan {
	return render.Plan{Spec: job.Spec{Type: manifest.Manifests, Path: dir, Files: files}, Why: why}
}

// manifestCandidates returns, by directory, the manifests that no source uses. A file that lies beside a
// kustomization or its patches is left out: it is unlisted, and creates nothing.
func (s *search) manifestCandidates(ix *index) []candidate {
	claimed := map[string]bool{}
	for dir, k := range ix.kustomizations {
		claimed[dir] = true
		for _, file := range k.files {
			claimed[path.Dir(file)] = true
		}
	}
	byDir := map[string][]string{}
	for _, file := range ix.manifests {
		if dir := path.Dir(file); !s.used[file] && !claimed[dir] && !s.patchDirs[dir] && !ix.inComponent(dir) {
			byDir[dir] = append(byDir[dir], file)
		}
	}
	var candidates []candidate
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		name, _ := EnvironmentIn(dir)
		candidates = append(candidates, candidate{name, s.tree.Name(dir), byDir[dir][0], manifestsPlan(dir, byDir[dir], "nothing else uses these files")})
	}
	return candidates
}

// inComponent reports whether the directory belongs to a Component, whose files are parts of other objects
// whether or not anything opts into it.
func (ix *index) inComponent(dir string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		if k := ix.kustomizations[dir]; k != nil {
			return k.component
		}
	}
	return false
}
