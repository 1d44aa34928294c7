package job

import (
	"path"
	"slices"
	"strings"
)

// Artifact is the directory that a Flux ArtifactGenerator puts together from others.
type Artifact struct {
	// Path is the directory of the artifact that is built.
	Path string
	// Copies holds the rules in order. A later one overwrites an earlier.
	Copies []Copy
}

// Copy says that a file or a directory of the tree lies at a path of the artifact.
type Copy struct{ From, To string }

// Origins returns the paths of the tree that may have been copied to a path of the artifact, the winner first.
func (a *Artifact) Origins(name string) []string {
	var origins []string
	for _, rule := range slices.Backward(a.Copies) {
		if rest, ok := strings.CutPrefix(path.Clean("/"+name)+"/", strings.TrimSuffix(path.Clean("/"+rule.To), "/")+"/"); ok {
			origins = append(origins, path.Join(rule.From, rest))
		}
	}
	return origins
}

// Contents returns the copies that make up the directory that is built, the winners first.
func (a *Artifact) Contents() []Copy {
	var contents []Copy
	for _, rule := range slices.Backward(a.Copies) {
		if own := (&Artifact{Copies: []Copy{rule}}).Origins(a.Path); len(own) > 0 {
			contents = append(contents, Copy{own[0], a.Path})
		} else if a.Path == "." || strings.HasPrefix(rule.To, a.Path+"/") {
			contents = append(contents, rule)
		}
	}
	return contents
}
