package manifest

import "strings"

// Unknown stands in a value for what the repository cannot tell: an absent variable, an encrypted
// value, the result of a random function. It is valid wherever a name is.
const Unknown = "kdrift-unknown"

// ReleaseNamespace is where a chart is rendered when nothing says where it is installed. No template
// could have hard-coded it, so within that chart it differs from every literal namespace.
const ReleaseNamespace = "kdrift-release-namespace"

// unsetPrefix starts the stand-in namespace that the objects of a source share when nothing sets one.
const unsetPrefix = "unset:"

// Known reports whether a finding may rest on the text: it holds nothing unknown and is not encrypted.
func Known(text string) bool {
	return !strings.Contains(text, Unknown) && !strings.HasPrefix(text, "ENC[")
}

// Unset reports whether the namespace is the stand-in for one that nothing sets. It may be any.
func Unset(namespace string) bool { return strings.HasPrefix(namespace, unsetPrefix) }

// Stated reports whether the namespace is a real name, and no stand-in.
func Stated(namespace string) bool {
	return !Unset(namespace) && namespace != ReleaseNamespace && Known(namespace)
}

// Qualified writes namespace/name for people, leaving out a namespace that nothing sets.
func Qualified(namespace, name string) string {
	if namespace == "" || Unset(namespace) {
		return name
	}
	return namespace + "/" + name
}

// MayBeIn reports whether the object could land in a namespace that another object names. Where it is
// false, the manifests prove that the two differ.
func (o *Object) MayBeIn(namespace string, namedBy *Object) bool {
	switch {
	case o.Namespace == namespace, Unset(o.Namespace), Unset(namespace), !Known(o.Namespace), !Known(namespace):
		return true
	case o.Namespace == ReleaseNamespace, namespace == ReleaseNamespace:
		return o.Source != namedBy.Source
	}
	return false
}
