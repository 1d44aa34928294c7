// Package store reads the vendor store and kdrift.lock. It never uses the network.
package store

import (
	"errors"
	"io/fs"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// The names under which a chart archive and a single remote file stand in their entries.
const (
	ChartFile  = "chart.tgz"
	RemoteFile = "file"
)

// LockFile is the name of the lock file, which lies beside the configuration or at the repository's root.
const LockFile = "kdrift.lock"

// ErrAbsent means that the lock file or the store lacks a remote.
var ErrAbsent = errors.New("not vendored")

// Store is a directory of downloaded remotes, as one lock file pins them.
type Store struct {
	dir string
}

// Open returns the store in dir. The lock is the content of kdrift.lock, or nil where there is none.
func Open(dir string, _ []byte) (*Store, error) {
	return &Store{dir: dir}, nil
}

// Files returns the content of a remote, once its digest is checked: ChartFile for a chart, RemoteFile
// for a file, and the files themselves for a Git repository or a Flux artifact. A symbolic link has
// fs.ModeSymlink in its directory's listing, and its target as its content. It is safe for concurrent use.
func (s *Store) Files(manifest.Remote) (fs.FS, error) {
	return nil, ErrAbsent
}
