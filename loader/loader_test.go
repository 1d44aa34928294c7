package loader_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kdrift/kdrift-lint/loader"
)

func TestMain(m *testing.M) {
	loader.ServeWorker()
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// unpack writes an archive's files, each changed by save, into a new directory.
func unpack(t *testing.T, archive *txtar.Archive, save func([]byte) []byte) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range archive.Files {
		name := filepath.Join(dir, file.Name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o750))
		must(t, os.WriteFile(name, save(file.Data), 0o600))
	}
	return dir
}

func asIs(content []byte) []byte { return content }

// load loads a view of a directory in which everything must render.
func load(t *testing.T, dir string, view loader.View) *loader.Snapshot {
	t.Helper()
	l := loader.New(loader.Options{WorkDir: dir, Jobs: 2})
	t.Cleanup(l.Close)
	snapshot, err := l.Load(t.Context(), view)
	must(t, err)
	for _, environment := range snapshot.Environments {
		for _, skip := range environment.Skipped {
			t.Fatalf("%s: %s", skip.Source, skip.Reason)
		}
	}
	return snapshot
}
