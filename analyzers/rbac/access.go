package rbac

import (
	"slices"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// Access is what one user or service account may do.
type Access struct {
	bindings []*Binding
	// doubter is the object that gets the benefit of the doubt, or nil for exact answers.
	doubter *manifest.Object
}

func newAccess(bindings []*Binding, doubter *manifest.Object) *Access {
	seen := make(map[*Binding]bool, len(bindings))
	bindings = slices.DeleteFunc(bindings, func(binding *Binding) bool {
		again := seen[binding]
		seen[binding] = true
		// One subject's mistake is reported once, and not again for each account beside it.
		return again || binding.rejected && doubter == nil
	})
	slices.SortStableFunc(bindings, compareBindings)
	return &Access{bindings, doubter}
}

// Bindings returns the bindings that apply, by name or through a group, the built-in ones last.
func (a *Access) Bindings() []*Binding { return a.bindings }

// With returns the access that more bindings would give.
func (a *Access) With(bindings ...*Binding) *Access {
	return newAccess(slices.Concat(a.bindings, bindings), a.doubter)
}

// Allows reports whether the request is granted. A wildcard in the request is granted only by a
// wildcard, so one account's Rights can be put to another.
func (a *Access) Allows(request Request) bool { return a.Why(request) != nil }

// Why returns the first binding that grants the request, or nil.
func (a *Access) Why(request Request) *Binding {
	for _, binding := range a.bindings {
		if binding.Role != nil && a.reaches(binding, request.Namespace) && binding.Role.allows(request, a.doubter != nil) {
			return binding
		}
	}
	return nil
}

func (a *Access) reaches(binding *Binding, namespace string) bool {
	if binding.Namespace == "" || binding.Namespace == namespace {
		return true
	}
	return a.doubter != nil && namespace != "" && mayBeSame(binding.Namespace, binding.Object, namespace, a.doubter)
}

// Denied returns those of the requests that are not granted.
func (a *Access) Denied(requests []Request) []Request {
	return slices.DeleteFunc(slices.Clone(requests), a.Allows)
}

// Rights returns all that is granted, sorted. Wildcards stay as they are written.
func (a *Access) Rights() []Request {
	var rights []Request
	for _, binding := range a.bindings {
		rights = append(rights, binding.Rights()...)
	}
	return sorted(rights)
}
