package flux

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/git"
	"github.com/kdrift/kdrift-lint/loader/internal/tree"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// reference is a sourceRef with its defaults.
type reference struct{ kind, namespace, name string }

func referenceIn(field manifest.Field) reference {
	return reference{field.Get("kind").Text(), cmp.Or(field.Get("namespace").Text(), namespaceOf(field.Object)), field.Get("name").Text()}
}

// source returns the object that a reference names. Where there is none, the step is given up.
func (c *Cluster) source(s *step, ref reference) *manifest.Object {
	object := c.find(ref.kind, ref.namespace, ref.name)
	if object == nil {
		s.lacks++
		reason := fmt.Sprintf("its source, %s %s, is not in the environment", ref.kind, manifest.Qualified(ref.namespace, ref.name))
		s.giveUp(manifest.Skip{Reason: reason, Remote: true})
	}
	return object
}

// locate returns the path in the tree of a path within a source. Where it has none, the step is given up.
func (c *Cluster) locate(s *step, ref reference, within string) string {
	within = path.Clean("/" + within)[1:]
	if ref.kind == "ExternalArtifact" {
		return c.locateInArtifact(s, ref, within)
	}
	local, isHere := c.local(s.applier, within)
	object := c.find(ref.kind, ref.namespace, ref.name)
	// Whatever the roots of a cluster are applied from is the repository that holds them.
	isRoot := len(s.applier.Source.Via) == 0 && isHere && within != "" && s.applier.Is(Kustomization) && !isPinned(object)
	if object != nil && (isRoot || ref.name == bootstrap && ref.kind == "GitRepository") {
		c.ownSources[object] = true
	}
	switch {
	case c.isOwn(object), object == nil && ref.name == bootstrap && (isHere || ref.kind == "GitRepository"):
		return local
	case object == nil && isHere && within != "" && ref.kind == "GitRepository":
		s.lacks++
		return local
	case c.source(s, ref) == nil:
		return ""
	}
	url := object.Get("spec", "url").Text()
	switch ref.kind {
	case "GitRepository":
		return path.Join(c.Renderer.Tree.LocateGit(url, gitRef(object), within), within)
	case "OCIRepository":
		return path.Join(c.Renderer.Tree.Locate(ociRemote(object)), within)
	}
	s.giveUp(manifest.Skip{Reason: "its source is a " + ref.kind + ", which is not read", Remote: true})
	return ""
}

// local returns the path in this repository. Flux's root may be a directory of it, as in a repository of examples.
func (c *Cluster) local(applier *manifest.Object, within string) (string, bool) {
	t := c.Renderer.Tree
	if name := cmp.Or(within, "."); t.Kind(name) != tree.Absent {
		return name, true
	}
	top := applier
	if via := applier.Source.Via; len(via) > 0 {
		top = via[0]
	}
	if source := c.Renderer.Rendered(top.Source.ID); source != nil {
		for dir := source.Spec.Path; dir != "." && !tree.Mounted(dir); dir = path.Dir(dir) {
			if name := path.Join(dir, within); t.Kind(name) != tree.Absent {
				return name, true
			}
		}
	}
	return within, false
}

// isOwn reports whether a source is the bootstrap source, or has its URL and its ref.
func (c *Cluster) isOwn(source *manifest.Object) bool {
	if source == nil {
		return false
	}
	for own := range c.ownSources {
		sameRef := gitRef(own) == gitRef(source) || c.Renderer.Tree.IsWorkTreeRef(gitRef(source))
		if own == source || sameRef && git.SameURL(own.Get("spec", "url").Text(), source.Get("spec", "url").Text()) {
			return true
		}
	}
	return false
}

func isPinned(source *manifest.Object) bool {
	return source != nil && source.Kind == "GitRepository" && source.Name != bootstrap && gitRef(source) != source.Get("spec", "ref", "branch").Text()
}

// gitRef returns the ref in source-controller's order of precedence.
func gitRef(source *manifest.Object) string {
	ref := source.Get("spec", "ref")
	semver := ref.Get("semver").Text()
	if semver != "" {
		semver = "semver:" + semver
	}
	return cmp.Or(ref.Get("commit").Text(), ref.Get("name").Text(), semver, ref.Get("tag").Text(), ref.Get("branch").Text())
}

func ociRemote(source *manifest.Object) manifest.Remote {
	ref := source.Get("spec", "ref")
	return manifest.Remote{
		Type: manifest.RemoteOCI, URL: source.Get("spec", "url").Text(),
		Version: cmp.Or(ref.Get("digest").Text(), ref.Get("semver").Text(), ref.Get("tag").Text(), "latest"),
	}
}

// locateInArtifact follows a path back through the copy rules of the ArtifactGenerator that makes the artifact.
func (c *Cluster) locateInArtifact(s *step, ref reference, within string) string {
	for _, generator := range c.generators {
		for _, artifact := range generator.Get("spec", "artifacts").Items() {
			if artifact.Get("name").Text() != ref.name || namespaceOf(generator) != ref.namespace {
				continue
			}
			// Later rules overwrite earlier ones.
			for _, rule := range slices.Backward(artifact.Get("copy").Items()) {
				if from, original, ok := undoCopy(rule, within); ok {
					trial := &step{applier: s.applier}
					name := c.locate(trial, aliased(generator, from), original)
					if trial.skip == nil && (tree.Mounted(name) || c.Renderer.Tree.Kind(name) != tree.Absent) {
						return name
					}
				}
			}
			s.giveUp(manifest.Skip{Reason: fmt.Sprintf("no copy rule of %s puts a directory at %q", generator, within)})
			return ""
		}
	}
	s.lacks++
	s.giveUp(manifest.Skip{Reason: "no ArtifactGenerator in the environment makes the artifact " + ref.name, Remote: true})
	return ""
}

// undoCopy returns the source's alias and the path in it that a rule copies to a path of the artifact.
func undoCopy(rule manifest.Field, within string) (alias, original string, ok bool) {
	alias, from, _ := strings.Cut(strings.TrimPrefix(rule.Get("from").Text(), "@"), "/")
	to := path.Clean("/" + strings.TrimPrefix(rule.Get("to").Text(), "@artifact"))
	if glob := strings.IndexAny(from, "*?[{"); glob >= 0 {
		from = from[:strings.LastIndexByte(from[:glob], '/')+1]
	} else {
		to = path.Join(to, path.Base(from)) // As with cp -r, a directory goes in whole.
	}
	rest, ok := strings.CutPrefix(path.Clean("/"+within)+"/", strings.TrimSuffix(to, "/")+"/")
	return alias, path.Join(from, rest), ok
}

func aliased(generator *manifest.Object, alias string) reference {
	for _, source := range generator.Get("spec", "sources").Items() {
		if source.Get("alias").Text() == alias && source.Get("kind").Text() != "ExternalArtifact" {
			return referenceIn(source)
		}
	}
	return reference{}
}
