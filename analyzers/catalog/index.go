package catalog

import (
	"path"
	"slices"
	"strings"
)

// index finds entries by the last segment of a repository.
type index struct {
	byLastSegment map[string][]pattern
	// wild holds the few patterns with a * in their last segment.
	wild  []pattern
	hooks []*entry
}

// pattern is a repository that an entry names.
type pattern struct {
	text  string
	entry *entry
	// child is set where the repository is that of one of the entry's children.
	child *child
}

func newIndex(entries []*entry) *index {
	x := &index{byLastSegment: map[string][]pattern{}}
	for _, e := range entries {
		if e.Hook != "" {
			x.hooks = append(x.hooks, e)
		}
		for _, image := range e.Images {
			x.add(pattern{text: string(image), entry: e})
		}
		for i := range e.Children {
			for _, name := range e.Children[i].Repositories {
				x.add(pattern{string(name), e, &e.Children[i]})
			}
		}
	}
	return x
}

func (x *index) add(p pattern) {
	if last := path.Base(p.text); strings.Contains(last, "*") {
		x.wild = append(x.wild, p)
	} else {
		x.byLastSegment[last] = append(x.byLastSegment[last], p)
	}
}

func (x *index) matching(repository string) []pattern {
	return slices.DeleteFunc(slices.Concat(x.byLastSegment[path.Base(repository)], x.wild), func(p pattern) bool {
		return !MatchRepository(p.text, repository)
	})
}

// MatchRepository reports whether the repository ends in the pattern's path segments, as a mirror's copy
// does. A registry in the pattern is left out, and * matches within one segment.
func MatchRepository(pattern, repository string) bool {
	if host, rest, found := strings.Cut(pattern, "/"); found && strings.ContainsAny(host, ".:") {
		pattern = rest
	}
	segments := strings.Split(repository, "/")
	tail := segments[max(0, len(segments)-strings.Count(pattern, "/")-1):]
	matched, err := path.Match(pattern, strings.Join(tail, "/"))
	return matched && err == nil
}

// Component is what the catalog knows of a repository.
type Component struct {
	// Name is the same for all the repositories of one component.
	Name    string
	Product string
}

// Component returns the controller or the child whose image the repository holds.
func (c *Catalog) Component(repository string) (Component, bool) {
	patterns := c.entries().matching(repository)
	if len(patterns) == 0 {
		return Component{}, false
	}
	p := patterns[0]
	if p.child != nil {
		return Component{string(p.child.Repositories[0]), p.entry.product()}, true
	}
	return Component{string(p.entry.Images[0]), p.entry.product()}, true
}
