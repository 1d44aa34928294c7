package manifest

import (
	"path"
	"strings"
)

// Owner returns the object's ownerReference that has controller: true. It may not exist.
func (o *Object) Owner() Field {
	for _, reference := range o.Get("metadata", "ownerReferences").Items() {
		if reference.Get("controller").True() {
			return reference
		}
	}
	return Field{}
}

// OwnerKind returns the kind of the object's Owner.
func (o *Object) OwnerKind() GroupKind {
	reference := o.Owner()
	group, _ := path.Split(reference.Get("apiVersion").Text())
	return GroupKind{Group: strings.TrimSuffix(group, "/"), Kind: reference.Get("kind").Text()}
}

// OwnerOf returns the object's Owner, or nil if the environment does not hold it.
func (e *Environment) OwnerOf(object *Object) *Object {
	kind, name := object.OwnerKind(), object.Owner().Get("name").Text()
	if owners := e.Named(kind, name); len(owners) == 1 && owners[0].Namespace == "" {
		return owners[0]
	}
	return e.Resolve(kind, object.Namespace, name, object)
}

// Repeats reports whether the workload, in a dump, only repeats its owner's pod template or keeps an old one.
// A Pod does so where the dump holds that workload too.
func (e *Environment) Repeats(workload *Workload) bool {
	switch {
	case !workload.Owner().Exists():
		return false
	case workload.Kind != "Pod":
		return workload.Kind == "ReplicaSet" || workload.Kind == "Job"
	case workload.OwnerKind().Kind == "ReplicaSet":
		// A Deployment names its ReplicaSets after itself and a hash.
		name := strings.TrimSuffix(workload.Owner().Get("name").Text(), "-"+workload.Label("pod-template-hash"))
		if e.Resolve(GroupKind{"apps", "Deployment"}, workload.Namespace, name, workload.Object) != nil {
			return true
		}
	}
	owner := e.OwnerOf(workload.Object)
	return owner != nil && owner.Workload() != nil
}
