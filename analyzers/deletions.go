package analyzers

import (
	"fmt"
	"slices"

	"github.com/kdrift/kdrift-lint/analyzers/rbac"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// deletion is an object of a base that a patch takes out.
type deletion struct {
	*manifest.Object
	by manifest.Location
}

// deletions holds accounts and roles under their names, and bindings under those of their accounts. The
// names are the base's, without a prefix that an overlay adds.
type deletions map[sourceName][]deletion

func (a *audit) findDeletions() deletions {
	found := deletions{}
	for _, source := range a.Env.Sources {
		for _, fact := range source.Facts.Deleted {
			object, err := manifest.NewObject(fact.Body)
			if err != nil {
				continue
			}
			object.Source = source
			for _, name := range concernedNames(object) {
				found[sourceName{source, name}] = append(found[sourceName{source, name}], deletion{object, fact.By})
			}
		}
	}
	return found
}

func concernedNames(object *manifest.Object) []string {
	if !object.Get("roleRef").Exists() {
		return []string{object.Name}
	}
	var names []string
	for _, subject := range object.Get("subjects").Items() {
		if subject.Get("kind").Text() == "ServiceAccount" {
			names = append(names, subject.Get("name").Text())
		}
	}
	return names
}

// of returns the source's deletions of one kind that concern a rendered name, the closest name first.
func (d deletions) of(source *manifest.Source, kind, name string) []deletion {
	var found []deletion
	for _, name := range append([]string{name}, endings(name)...) {
		for _, each := range d[sourceName{source, name}] {
			if each.Kind == kind {
				found = append(found, each)
			}
		}
	}
	return found
}

func (d deletion) mark() Mark {
	return Mark{Location: &d.by, Label: fmt.Sprintf("this deletes %s %s", d.Kind, d.Name)}
}

// blame makes the patch the line to edit. The finding stays about the same object.
func (d deletion) blame(finding *Finding, external string) {
	at := d.mark()
	at.Field = finding.At.Field
	finding.At, finding.Related = at, append([]Mark{finding.At}, finding.Related...)
	finding.Help = fmt.Sprintf("Remove the patch that deletes %s %s.\n%s", d.Kind, d.Name, external)
}

// blameDeleted points a finding at the patch that deletes the account or role that it misses, if one does.
func (a *audit) blameDeleted(finding *Finding, source *manifest.Source) {
	if missing := finding.Missing; missing != nil {
		if found := a.deleted().of(source, missing.Kind, missing.Name); len(found) > 0 {
			found[0].blame(finding, orExternal(missing.Kind, missing.Namespace, missing.Name))
		}
	}
}

// blameDeletedBinding points a finding at the patch that deletes the binding which gave what is denied, if one does.
func (a *audit) blameDeletedBinding(finding *Finding, account *account, denied []rbac.Request) {
	source, missing := account.namedBy.Source, finding.Missing
	for _, binding := range a.deleted().of(source, missing.Kind, account.Name) {
		kind, name := binding.Get("roleRef", "kind").Text(), binding.Get("roleRef", "name").Text()
		deletedRoles := a.deleted().of(source, kind, name)
		if len(deletedRoles) == 0 && !a.mayGrant(source, name, denied) {
			continue
		}
		binding.blame(finding, orExternal(missing.Kind, missing.Namespace, account.Name))
		if len(deletedRoles) > 0 {
			finding.Related = append(finding.Related, deletedRoles[0].mark())
			finding.Help = "The binding's role is deleted too: restore both. " + finding.Help
		}
		return
	}
}

// mayGrant reports whether the role that a base calls by that name allows one of the requests, or is not known.
func (a *audit) mayGrant(source *manifest.Source, name string, denied []rbac.Request) bool {
	roles := slices.Concat(a.roles().byName[sourceName{source, name}], a.roles().byEnding[sourceName{source, name}])
	if builtIn := a.rbac.BuiltInRole(name); builtIn != nil {
		roles = append(roles, builtIn)
	}
	return len(roles) == 0 || len(denied) == 0 || slices.ContainsFunc(roles, func(role *rbac.Role) bool {
		return slices.ContainsFunc(denied, role.Allows)
	})
}
