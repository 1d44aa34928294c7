package vendoring

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
)

// lockFile is kdrift.lock on disk and in memory.
type lockFile struct {
	path        string
	pins, saved store.Lock
}

func readLock(path string) (*lockFile, error) {
	var data []byte
	root, err := os.OpenRoot(filepath.Dir(path))
	if err == nil {
		defer root.Close()
		data, err = root.ReadFile(filepath.Base(path))
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	pins, err := store.ParseLock(data)
	return &lockFile{path: path, pins: pins, saved: maps.Clone(pins)}, err
}

// save replaces the file by one rename, and only if a pin has changed.
func (l *lockFile) save() error {
	if maps.Equal(l.pins, l.saved) {
		return nil
	}
	draft, err := os.CreateTemp(filepath.Dir(l.path), "."+store.LockFile+"-")
	if err != nil {
		return fmt.Errorf("writing %s: %w", l.path, err)
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(l.pins.Bytes())
	if err = errors.Join(err, draft.Chmod(0o644), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), l.path)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", l.path, err)
	}
	l.saved = maps.Clone(l.pins)
	return nil
}
