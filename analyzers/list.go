// Package analyzers holds the rules that are written in Go, and the Finding that every rule and policy
// reports. A rule names objects and fields: it opens no file and formats no output. The package imports
// loader/manifest and no renderer.
package analyzers

var rules = []Rule{
	// Permissions.
	missingServiceAccount,
	subjectNamespace,
	unknownSubject,
	danglingRoleRef,
	missingClusterBinding,
	missingPermission,
	leaderElection,
	unlistedFile,
	ineffectiveRoleBinding,
	lostPermission,
	permissionDrift,

	// Versions.
	splitVersion,
	mixedImageTags,
	ineffectiveImageOverride,
	managedChild,
}
