package explain

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/analyzers/versions"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// followOwners walks up the ownerReferences, and settles the subject on the way.
func (e *explainer) followOwners(object *manifest.Object) {
	e.subject, e.root = object, object
	for seen := map[*manifest.Object]bool{}; !seen[e.root]; {
		seen[e.root] = true
		reference := versions.Owner(e.root)
		if !reference.Exists() {
			break
		}
		owner := e.resolveOwner(reference)
		if owner == nil {
			e.doc.Owners = append(e.doc.Owners, Link{Kind: reference.Get("kind").Text(), Name: reference.Get("name").Text()})
			break
		}
		e.doc.Owners = append(e.doc.Owners, linkTo(owner))
		if e.subject == e.root && builtInWorkload(owner.GroupKind()) {
			e.subject = owner
		}
		e.root = owner
	}
	e.owner = versions.Owner(e.subject)
	if e.outcome == nil {
		e.outcome = e.Versions().OutcomeOf(e.subject)
	}
	if e.outcome != nil && !e.owner.Exists() {
		if parent := e.Versions().Parent(e.outcome, e.subject.Namespace); parent != nil {
			e.doc.Owners = append(e.doc.Owners, linkTo(parent))
		}
	}
}

func kindOf(reference manifest.Field) manifest.GroupKind {
	group, _ := path.Split(reference.Get("apiVersion").Text())
	return manifest.GroupKind{Group: strings.TrimSuffix(group, "/"), Kind: reference.Get("kind").Text()}
}

func (e *explainer) resolveOwner(reference manifest.Field) *manifest.Object {
	for _, owner := range e.Env.Named(kindOf(reference), reference.Get("name").Text()) {
		if owner.Namespace == "" || owner.MayBeIn(reference.Object.Namespace, reference.Object) {
			return owner
		}
	}
	return nil
}

func builtInWorkload(kind manifest.GroupKind) bool {
	return kind.Group == "apps" || kind.Group == "batch"
}

// parents says which objects get the known child: "each Namespace labelled team=a".
func (e *explainer) parents() string {
	parent := e.outcome.Controller.Parent
	var labels []string
	for _, key := range slices.Sorted(maps.Keys(parent.Labels)) {
		labels = append(labels, key+"="+parent.Labels[key])
	}
	if len(labels) == 0 {
		return "each " + parent.Kind
	}
	return "each " + parent.Kind + " labelled " + strings.Join(labels, ", ")
}
