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
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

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

// run is one call of Run.
type run struct {
	Options
	downloader *downloader
	file       *lockFile

	mutex    sync.Mutex
	outcomes map[manifest.Remote]Outcome
}

// Run vendors what load asks for, and loads again until nothing new appears. A remote that fails does
// not stop the others: it is in the Summary, and its pin stays as it was.
func Run(ctx context.Context, options Options, load Load) (Summary, error) {
	options.MaxMiB, options.Timeout = cmp.Or(options.MaxMiB, DefaultMaxMiB), cmp.Or(options.Timeout, DefaultTimeout)
	file, err := readLock(options.Lock)
	if err != nil {
		return Summary{}, err
	}
	store.Sweep(options.Store)
	r := &run{Options: options, downloader: newDownloader(options), file: file, outcomes: map[manifest.Remote]Outcome{}}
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

// byKey drops repeats. Of two spellings of a remote it keeps one that has credentials.
func byKey(remotes []manifest.Remote) map[manifest.Remote]manifest.Remote {
	wanted := map[manifest.Remote]manifest.Remote{}
	for _, remote := range slices.SortedFunc(slices.Values(remotes), store.Compare) {
		if key := store.Key(remote); len(remote.URL) >= len(wanted[key].URL) {
			wanted[key] = remote
		}
	}
	return wanted
}

// round vendors the remotes that are new to this run, and reports whether a load could now see more.
func (r *run) round(ctx context.Context, wanted map[manifest.Remote]manifest.Remote) (changed bool) {
	fresh := slices.DeleteFunc(slices.SortedFunc(maps.Keys(wanted), store.Compare), func(key manifest.Remote) bool {
		_, tried := r.outcomes[key]
		return tried
	})
	total, before := len(r.outcomes)+len(fresh), maps.Clone(r.file.pins)
	var group errgroup.Group
	group.SetLimit(parallel)
	for _, key := range fresh {
		group.Go(func() error {
			pin, outcome := r.vendor(ctx, wanted[key], before[key])
			r.mutex.Lock()
			defer r.mutex.Unlock()
			r.outcomes[key] = outcome
			if outcome.Err == nil {
				r.file.pins[key] = pin
				changed = changed || outcome.Downloaded
			}
			if r.Progress != nil && ctx.Err() == nil {
				r.Progress(outcome, len(r.outcomes), total)
			}
			return nil
		})
	}
	_ = group.Wait() // Failures are outcomes.
	return changed
}

// vendor makes sure that the store holds one remote. The pin is empty where the lock has none.
func (r *run) vendor(ctx context.Context, remote manifest.Remote, before store.Pin) (store.Pin, Outcome) {
	pin := before
	outcome := Outcome{Remote: store.Key(remote), Resolved: pin.Resolved, Before: pin.Resolved}
	if r.Update {
		pin = store.Pin{}
	}
	if pin.Digest != "" && store.Check(r.Store, pin.Entry) == nil {
		return pin, outcome
	}
	pin, err := r.downloader.download(ctx, remote, pin)
	if err != nil {
		outcome.Err = redacted(err)
		return pin, outcome
	}
	outcome.Resolved, outcome.Downloaded, outcome.Repinned = pin.Resolved, true, pin != before
	return pin, outcome
}

// finish speaks only of the last load's remotes: an update may have left earlier ones behind.
func (r *run) finish(wanted map[manifest.Remote]manifest.Remote, complete bool) (Summary, error) {
	var summary Summary
	for _, key := range slices.SortedFunc(maps.Keys(wanted), store.Compare) {
		summary.Outcomes = append(summary.Outcomes, r.outcomes[key])
	}
	if !r.Prune || !complete || summary.Failed() > 0 {
		return summary, nil
	}
	for _, key := range slices.SortedFunc(maps.Keys(r.file.pins), store.Compare) {
		if _, used := wanted[key]; !used {
			summary.Pruned = append(summary.Pruned, key)
			delete(r.file.pins, key)
		}
	}
	return summary, r.file.save()
}
