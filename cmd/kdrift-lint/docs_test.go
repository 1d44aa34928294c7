package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// runConsole runs the commands in a page's console blocks. The lines under each must be in its output, in order.
func runConsole(t *testing.T, page, dir string) {
	t.Helper()
	text, err := os.ReadFile(page)
	blocks := consoleBlock.FindAllSubmatch(text, -1)
	if err != nil || len(blocks) == 0 {
		t.Fatalf("%s has no console block: %v", page, err)
	}
	var command, output string
	for _, block := range blocks {
		for line := range strings.Lines(string(block[1])) {
			if next, ok := strings.CutPrefix(line, "$ "); ok {
				command = strings.Replace(next, "go run ./cmd/kdrift-lint", "kdrift-lint", 1)
				cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "KDRIFT_CACHE_DIR="+t.TempDir())
				// Findings make the exit code 1. The output says whether all went as the page has it.
				printed, _ := cmd.CombinedOutput()
				output = string(printed)
			} else if _, rest, found := strings.Cut(output, line); found {
				output = rest
			} else if line != "…\n" {
				t.Fatalf("%s%q is not in the rest of the output:\n%s", command, line, output)
			}
		}
	}
}

func TestWalkthrough(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/manifests/demo")); err != nil {
		t.Fatal(err)
	}
	runConsole(t, "../../docs/walkthrough.md", dir)
}

func TestReadme(t *testing.T) { runConsole(t, "../../README.md", "../..") }

var link = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	err := filepath.WalkDir("../..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".md" || strings.Contains(name, "testdata") {
			return err
		}
		text, err := os.ReadFile(name)
		for _, match := range link.FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), string(match[1]))); err != nil {
				t.Errorf("%s: %s leads nowhere", name, match[1])
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
