package helm

import (
	"path"
	"strings"
	"sync"

	"github.com/kdrift/kdrift-lint/loader/internal/tree"
)

// unpacking guards the limits that Helm's library keeps in globals. Unlike a worker, the parent has several callers.
var unpacking sync.Mutex

// Templates returns the text of a chart's own templates, by name. It is called outside the workers and their limits,
// so it runs no template and follows no dependency. What cannot be read is left out, and fails the render.
func Templates(t *tree.Tree, chart string) map[string]string {
	gathered := bundle{tree: t}
	if t.Kind(chart) == tree.File {
		unpacking.Lock()
		defer unpacking.Unlock()
		_ = gathered.add(chart, "")
	} else {
		dir := path.Join(chart, "templates")
		_ = t.Walk(dir, "", func(name string, _ tree.Kind) bool {
			if content, err := t.ReadFile(name); err == nil {
				gathered.files = append(gathered.files, newFile("templates"+strings.TrimPrefix(name, dir), name, false, content))
			}
			return true
		})
	}
	templates := map[string]string{}
	for _, f := range gathered.files {
		if strings.HasPrefix(f.name, "templates/") && !strings.HasSuffix(f.name, "NOTES.txt") {
			templates[f.name] = string(f.data)
		}
	}
	return templates
}
