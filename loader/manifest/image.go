package manifest

import "strings"

// Image is a container image reference in its parts.
type Image struct {
	Repository string
	Tag        string
	Digest     string
}

// ParseImage splits a reference. It accepts placeholders and other text that a registry would refuse,
// since bases are full of them.
func ParseImage(reference string) Image {
	var image Image
	image.Repository, image.Digest, _ = strings.Cut(reference, "@")
	if colon := strings.LastIndexByte(image.Repository, ':'); colon > strings.LastIndexByte(image.Repository, '/') {
		image.Repository, image.Tag = image.Repository[:colon], image.Repository[colon+1:]
	}
	return image
}

// String joins the parts again.
func (i Image) String() string {
	reference := i.Repository
	if i.Tag != "" {
		reference += ":" + i.Tag
	}
	if i.Digest != "" {
		reference += "@" + i.Digest
	}
	return reference
}
