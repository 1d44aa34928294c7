package catalog

import (
	"fmt"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/kdrift/kdrift-lint/internal/tag"
)

// versionRange is a range such as ">=1.2 <2". The empty one holds every version.
type versionRange string

func (r versionRange) validate() error {
	_, err := semver.NewConstraint(string(r))
	return require(err == nil, fmt.Sprintf(`%q is no range of versions: write it like ">=1.2 <2"`, r))
}

func (r versionRange) holds(version *semver.Version) bool {
	constraint, err := semver.NewConstraint(string(r))
	return r == "" || err == nil && constraint.Check(version)
}

// release returns the release that a tag names. Where it names none, that is the newest in the range.
func (r versionRange) release(imageTag string) (release *semver.Version, named bool) {
	const endless = 1 << 30
	if version, ok := tag.Parse(imageTag); ok {
		return semverOf(version.Numbers, 0), true
	}
	upper := strings.Fields(strings.ReplaceAll(string(r[strings.LastIndexByte(string(r), '<')+1:]), "=", " "))
	if !strings.Contains(string(r), "<") || len(upper) == 0 {
		return semverOf(nil, endless), false
	}
	bound, _ := tag.Parse(upper[0])
	numbers := bound.Numbers
	if len(numbers) > 0 && !r.holds(semverOf(numbers, 0)) {
		for numbers[len(numbers)-1] == 0 {
			numbers = numbers[:len(numbers)-1]
		}
		numbers[len(numbers)-1]--
	}
	return semverOf(numbers, endless), false
}

func semverOf(numbers []int, padding uint64) *semver.Version {
	parts := [3]uint64{padding, padding, padding}
	for i, number := range numbers[:min(len(numbers), len(parts))] {
		parts[i] = uint64(number)
	}
	return semver.New(parts[0], parts[1], parts[2], "", "")
}
