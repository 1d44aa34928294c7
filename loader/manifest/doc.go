// Package manifest is the model that the loader, the rules and the reports share: objects, the
// environments that hold them, paths to their fields and places in files.
//
// It imports no renderer and opens no file. Its values are read-only once an Environment is made, so
// rules may read them concurrently.
package manifest
