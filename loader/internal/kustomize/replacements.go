package kustomize

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	kyamlutils "sigs.k8s.io/kustomize/kyaml/utils"

	"github.com/kdrift/kdrift-lint/internal/yamlfile"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// longestChain bounds the replacements that are followed from one field.
const longestChain = 4

// replacements adds the replacements that target the field. Each stands where its source's value does.
func (tr *trail) replacements(l *layer, id identity) {
	for _, replacement := range l.replacements {
		for _, target := range replacement.Get("targets").Items() {
			rejected := slices.ContainsFunc(target.Get("reject").Items(), func(r yamlfile.Node) bool { return selects(r, id) })
			paths := texts(target.Get("fieldPaths"))
			if len(paths) == 0 {
				paths = []string{"metadata.name"}
			}
			if slices.ContainsFunc(paths, tr.isField) && selects(target.Get("select"), id) && !rejected {
				tr.writes = append(tr.writes, tr.replaced(l, replacement))
			}
		}
	}
}

func splitFieldPath(text string) []string { return kyamlutils.SmarterPathSplitter(text, ".") }

// isField reports whether a path such as containers.[name=app].image leads to the trail's field.
func (tr *trail) isField(text string) bool {
	steps := splitFieldPath(text)
	if len(steps) != len(tr.field.Path) {
		return false
	}
	for i, step := range steps {
		key, value, selects := strings.Cut(strings.Trim(step, "[]"), "=")
		if step != tr.field.Path[i] && step != "*" && (!selects || !matches(value, tr.field.Object.Get(tr.field.Path[:i+1]...).Get(key).Text())) {
			return false
		}
	}
	return true
}

func (tr *trail) replaced(l *layer, replacement yamlfile.Node) write {
	w := write{value: tr.field.Text(), at: replacement.Find(manifest.Path{"sourceValue"}), depth: l.depth}
	source := replacement.Get("source")
	found := slices.IndexFunc(tr.items, func(it *item) bool { return it.deletedBy == nil && selects(source, it.identity) })
	if !source.Exists() || found < 0 || tr.following >= longestChain {
		return w
	}
	tr.following++
	defer func() { tr.following-- }()
	// The source's own definition stands in for its final form, to tell the elements of its lists apart.
	it := tr.items[found]
	body, _ := it.definition().JSON()
	field := job.Object{Body: body}.Parse().Get()
	for _, step := range splitFieldPath(cmp.Or(source.Get("fieldPath").Text(), "metadata.name")) {
		if key, value, selects := strings.Cut(strings.Trim(step, "[]"), "="); selects {
			step = strconv.Itoa(slices.IndexFunc(field.Items(), func(item manifest.Field) bool { return item.Get(key).Text() == value }))
		}
		field = field.Get(step)
	}
	if chosen, ok := choose(tr.tracer.writes(it, field), w.value, tr.expanded); ok && !chosen.fromChart {
		w.at, w.depth = chosen.at, chosen.depth
	}
	return w
}
