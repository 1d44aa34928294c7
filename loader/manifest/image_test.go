package manifest

import (
	"strings"
	"testing"
)

func TestParseImage(t *testing.T) {
	for reference, want := range map[string]Image{
		"nginx":                           {"nginx", "", ""},
		"registry.example.com:5000/a/b":   {"registry.example.com:5000/a/b", "", ""},
		"registry.example.com:5000/a:1.2": {"registry.example.com:5000/a", "1.2", ""},
		"a:1.2@sha256:ab":                 {"a", "1.2", "sha256:ab"},
	} {
		if got := ParseImage(reference); got != want || got.String() != reference {
			t.Errorf("%s: got %#v", reference, got)
		}
	}
}

func FuzzImage(f *testing.F) {
	f.Add("registry.example.com:5000/a:1.2@sha256:ab")
	f.Add("a::@")
	f.Fuzz(func(t *testing.T, reference string) {
		image := ParseImage(reference)
		if strings.ContainsAny(image.Tag, "/:@") || !strings.HasPrefix(reference, image.Repository) {
			t.Errorf("%q is read as %#v", reference, image)
		}
		if image.Tag != "" && image.Digest != "" && image.String() != reference {
			t.Errorf("%q is written back as %q", reference, image)
		}
	})
}
