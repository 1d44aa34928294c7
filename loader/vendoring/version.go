package vendoring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// rangePrefix marks a version as a range where it could also be a tag or a branch.
const rangePrefix = "semver:"

// newest picks as Helm does: the version that is spelled as wanted, or else the highest in that range.
// An empty range takes any release. In a version, _ stands for the + that an OCI tag cannot hold.
func newest(versions []string, wanted string) (string, error) {
	if slices.Contains(versions, wanted) {
		return wanted, nil
	}
	wanted = cmp.Or(strings.TrimPrefix(wanted, rangePrefix), "*")
	constraint, err := semver.NewConstraint(wanted)
	if err != nil {
		return "", fmt.Errorf("%q is neither one of its versions nor a range", wanted)
	}
	var best *semver.Version
	var chosen string
	for _, text := range slices.Sorted(slices.Values(versions)) {
		version, err := semver.NewVersion(strings.ReplaceAll(text, "_", "+"))
		// A tag such as 20240101 or a commit of digits alone would outrank every release.
		if err == nil && strings.Contains(text, ".") && constraint.Check(version) && (best == nil || !version.LessThan(best)) {
			best, chosen = version, text
		}
	}
	if best == nil {
		return "", fmt.Errorf("none of its %d versions matches %q", len(versions), wanted)
	}
	return chosen, nil
}
