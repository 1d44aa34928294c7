package helm

import (
	"fmt"
	"strings"
	"testing"

	"helm.sh/helm/v3/pkg/releaseutil"
)

func TestSplitCutsAsHelmDoes(t *testing.T) {
	for _, text := range []string{"", "a: 1", "---\na: 1\n---\nb: 2\n---\n", "\n a: 1 \r\n---b: 2\n--- # c\nd: |\n  ---\n", "  ---\na: --- b"} {
		want, got := releaseutil.SplitManifests(text), split(text)
		if len(got) != len(want) {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
		for i, document := range got {
			if strings.TrimSuffix(document, "\n") != want[fmt.Sprint("manifest-", i)] {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}
