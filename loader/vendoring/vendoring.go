// Package vendoring downloads remote charts, bases and files into the vendor store and pins them in
// kdrift.lock. It is the only package that reaches the network, and only the vendor command may import it.
package vendoring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// The defaults of Options.
const (
	DefaultMaxMiB  = 1024
	DefaultTimeout = 10 * time.Minute
)

const (
	parallel = 8
	// maxRounds ends a chain of remotes that each name another.
	maxRounds = 32
)

// ErrIncomplete is what a Load returns, along with its remotes, when a source did not render and so may
// need more. Nothing is pruned then.
var ErrIncomplete = errors.New("a source could not be rendered")

// Load reads the repository with the lock file and the store as they now are, and returns every remote
// that it asked for, present or not.
type Load func(context.Context) ([]manifest.Remote, error)

// Options say where and how to vendor.
type Options struct {
	// Lock is the path of kdrift.lock, and Store the directory of the vendor store.
	Lock, Store string
	// Update resolves ranges, tags and branches anew.
	Update bool
	// Prune says that Load covers the whole repository, so that a pin which it does not ask for is unused.
	Prune bool
	// MaxMiB limits the size of one remote, and Timeout the time of one try at it.
	MaxMiB  int
	Timeout time.Duration
	// Progress, if set, is told of each remote as it ends, one call at a time. The total grows as
	// remotes name others.
	Progress func(outcome Outcome, done, total int)
}

// Outcome is what became of one remote.
type Outcome struct {
	// Remote holds no credentials, and neither does Err.
	Remote manifest.Remote
	// Resolved is the version, commit or manifest that is pinned now, and Before the one that was.
	Resolved, Before string
	// Downloaded is false where the store had it already, and Repinned where its pin stays as it was.
	Downloaded, Repinned bool
	Err                  error
}

// Summary is the result of a run, sorted as the lock file is.
type Summary struct {
	Outcomes []Outcome
	Pruned   []manifest.Remote
}

// Failed counts the remotes that could not be vendored.
func (s Summary) Failed() int {
	failed := 0
	for _, outcome := range s.Outcomes {
		if outcome.Err != nil {
			failed++
		}
	}
	return failed
}

// Run vendors what load asks for, and loads again until nothing new appears. A remote that fails does
// not stop the others: it is in the Summary, and its pin stays as it was.
func Run(ctx context.Context, options Options, load Load) (Summary, error) {
	file, err := readLock(options.Lock)
	if err != nil {
		return Summary{}, err
	}
	r := newRun(options, file)
	for range maxRounds {
		remotes, err := load(ctx)
		if err != nil && !errors.Is(err, ErrIncomplete) {
			return Summary{}, err
		}
		complete := err == nil
		wanted := byKey(remotes)
		changed := r.round(ctx, wanted)
		// What has arrived is pinned even after an interrupt, so that the next run goes on from there.
		if err := cmp.Or(file.save(), ctx.Err()); err != nil {
			return Summary{}, err
		}
		if !changed {
			return r.finish(wanted, complete)
		}
	}
	return Summary{}, fmt.Errorf("remotes still name new ones at a depth of %d", maxRounds)
}

// Restore downloads what another lock file pins, such as that of a base revision, and writes no lock file.
func Restore(ctx context.Context, options Options, lock []byte) (Summary, error) {
	pins, err := store.ParseLock(lock)
	if err != nil {
		return Summary{}, err
	}
	options.Update, options.Prune = false, false
	r, wanted := newRun(options, &lockFile{pins: pins}), byKey(slices.Collect(maps.Keys(pins)))
	if r.round(ctx, wanted); ctx.Err() != nil {
		return Summary{}, ctx.Err()
	}
	return r.finish(wanted, false)
}
