package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/cmd/kdrift-lint/internal/cli"
)

// TestPoliciesPage follows docs/policies.md: it writes each file, and runs each command as it comes.
func TestPoliciesPage(t *testing.T) {
	page, err := os.ReadFile("../../docs/policies.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("KDRIFT_CACHE_DIR", t.TempDir())
	commands := 0
	for _, block := range regexp.MustCompile("(?s)```\\w+\n(# file:|\\$ kdrift-lint)([^\n]*)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		words, body := strings.Fields(block[2]), block[3]
		if block[1] == "# file:" {
			if err := os.MkdirAll(filepath.Dir(words[0]), 0o750); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(words[0], []byte(body), 0o600); err != nil {
				t.Fatal(err)
			}
			continue
		}
		commands++
		var out strings.Builder
		cli.Run(t.Context(), "test", words, cli.Streams{Out: &out, Err: &out})
		for line := range strings.Lines(body) {
			if !strings.Contains(out.String(), line) {
				t.Errorf("kdrift-lint%s does not print %q:\n%s", block[2], line, &out)
			}
		}
	}
	if commands == 0 {
		t.Error("the page has no commands")
	}
}
