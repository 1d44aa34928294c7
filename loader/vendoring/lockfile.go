package vendoring

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"github.com/kdrift/kdrift-lint/internal/atomicfile"
	"github.com/kdrift/kdrift-lint/loader/internal/store"
)

// lockFile is kdrift.lock on disk and in memory.
type lockFile struct {
	path        string
	pins, saved store.Lock
}

func readLock(path string) (*lockFile, error) {
	// Saving would follow a link, which the repository may have aimed anywhere.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s must be a plain file", path)
	}
	data, err := os.ReadFile(path)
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
	if err := atomicfile.Write(l.path, l.pins.Bytes()); err != nil {
		return err
	}
	l.saved = maps.Clone(l.pins)
	return nil
}
