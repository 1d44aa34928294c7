//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteKeepsTheModeAndTheLink(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, []byte("old"), 0o400), os.Symlink("file", link), Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if content, err := os.ReadFile(file); string(content) != "new" {
		t.Errorf("got %q, %v", content, err)
	}
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o400 {
		t.Errorf("got %v, %v", info, err)
	}
	if entries, err := os.ReadDir(dir); len(entries) != 2 || entries[1].Type() != os.ModeSymlink {
		t.Errorf("got %v, %v", entries, err)
	}
}
