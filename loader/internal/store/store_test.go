package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

var remote = manifest.Remote{Type: manifest.RemoteOCI, URL: "oci://registry.example/a", Version: "1"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write stores names and contents by turns. A file called "link" is one.
func write(t *testing.T, dir string, content Content, files ...string) Entry {
	t.Helper()
	draft, err := NewDraft(dir, 1<<20)
	must(t, err)
	defer draft.Discard()
	for i := 0; i < len(files); i += 2 {
		must(t, draft.Add(files[i], files[i] == "link", strings.NewReader(files[i+1])))
	}
	entry, err := draft.Entry(content)
	must(t, err)
	must(t, draft.Commit(entry))
	return entry
}

func filesOf(t *testing.T, dir string, entry Entry) (fs.FS, error) {
	t.Helper()
	store, err := Open(dir, Lock{remote: {Resolved: "1", Entry: entry}}.Bytes())
	must(t, err)
	return store.Files(remote)
}

func TestDigestsAreAsDocumented(t *testing.T) {
	dir := t.TempDir()
	if got := write(t, dir, Chart, ChartFile, "").path(); got != filepath.Join("v1", "chart-"+emptySum+".zip") {
		t.Errorf("a chart lies at %s", got)
	}
	want := "sha256:" + sum([]byte(emptySum+" file a/b\n"+sum([]byte("a/b"))+" link link\n"))
	if got := write(t, dir, Tree, "link", "a/b", "a/b", "").Digest; got != want {
		t.Errorf("a tree has %s, want %s", got, want)
	}
}

func TestTreeIsAFileSystemWithLinks(t *testing.T) {
	dir := t.TempDir()
	files, err := filesOf(t, dir, write(t, dir, Tree, "a/b.yaml", "text", "link", "a"))
	must(t, err)
	must(t, fstest.TestFS(files, "a/b.yaml"))
	listing, err := fs.ReadDir(files, ".")
	must(t, err)
	target, err := fs.ReadFile(files, "link")
	must(t, err)
	if listing[1].Type() != fs.ModeSymlink || string(target) != "a" {
		t.Errorf("the link is %v, to %q", listing[1], target)
	}
}

func TestAbsent(t *testing.T) {
	store, err := Open(t.TempDir(), nil)
	must(t, err)
	if _, err := store.Files(remote); !errors.Is(err, ErrAbsent) {
		t.Errorf("not pinned: %v", err)
	}
	if _, err := filesOf(t, filepath.Join(t.TempDir(), "none"), Entry{Chart, "sha256:" + emptySum}); !errors.Is(err, ErrAbsent) {
		t.Errorf("not stored: %v", err)
	}
}

func TestDamageIsNotAbsence(t *testing.T) {
	for _, content := range []Content{Chart, Tree} {
		dir := t.TempDir()
		entry, other := write(t, dir, content, ChartFile, "right"), write(t, dir, content, ChartFile, "wrong")
		swapped, err := os.ReadFile(filepath.Join(dir, other.path()))
		must(t, err)
		forged := bytes.ReplaceAll(swapped, []byte(sum([]byte("wrong"))), []byte(sum([]byte("right"))))
		for name, data := range map[string][]byte{"swapped": swapped, "forged": forged, "cut": swapped[:40]} {
			must(t, os.WriteFile(filepath.Join(dir, entry.path()), data, 0o600))
			files, err := filesOf(t, dir, entry)
			if err == nil && content == Tree {
				_, err = fs.ReadFile(files, ChartFile)
			}
			for _, err := range []error{err, Check(dir, entry)} {
				if err == nil || errors.Is(err, ErrAbsent) || !strings.Contains(err.Error(), "does not match its digest") {
					t.Errorf("%s %s: %v", name, content, err)
				}
			}
		}
	}
}

func TestDraftRefusesAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	draft, err := NewDraft(dir, 4)
	must(t, err)
	must(t, draft.Add("a", false, strings.NewReader("123")))
	for _, name := range []string{"a", "../a", "/a", `..\a`, "a\nb", "."} {
		if draft.Add(name, false, strings.NewReader("")) == nil {
			t.Errorf("%q was taken", name)
		}
	}
	if err := draft.Add("b", false, strings.NewReader("45")); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("past the limit: %v", err)
	}
	draft.Discard()
	if left, _ := os.ReadDir(filepath.Join(dir, layout)); len(left) != 0 {
		t.Errorf("left %v", left)
	}
}

func TestSweepRemovesOnlyOldDrafts(t *testing.T) {
	dir := t.TempDir()
	entry := filepath.Join(dir, write(t, dir, Tree).path())
	old, fresh := filepath.Join(dir, layout, draftPrefix+"1"), filepath.Join(dir, layout, draftPrefix+"2")
	past := time.Now().Add(-48 * time.Hour)
	must(t, errors.Join(os.WriteFile(old, nil, 0o600), os.WriteFile(fresh, nil, 0o600),
		os.Chtimes(old, past, past), os.Chtimes(entry, past, past)))
	Sweep(dir)
	for name, kept := range map[string]bool{entry: true, fresh: true, old: false} {
		if _, err := os.Stat(name); (err == nil) != kept {
			t.Errorf("%s: %v", name, err)
		}
	}
}
