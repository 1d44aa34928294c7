package vendoring

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
)

// gitDir is a bare repository in which the git program runs, with the user's own credentials and settings.
type gitDir string

func (g gitDir) command(ctx context.Context, args ...string) *exec.Cmd {
	settings := []string{"--git-dir=.", "-c", "core.hooksPath=" + os.DevNull, "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	command := exec.CommandContext(ctx, "git", append(settings, args...)...)
	command.Dir = string(g)
	// A hook inherits variables that point git at the user's repository.
	inherited := slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{
			"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE",
			"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE", "GIT_CURL_VERBOSE",
		}, name) || strings.HasPrefix(name, "GIT_TRACE")
	})
	command.Env = slices.Concat(inherited, []string{"GIT_ALLOW_PROTOCOL=https:http:ssh:git", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C"})
	// A helper or an SSH master may outlive git and hold its pipes open.
	command.WaitDelay = time.Second
	return command
}

func (g gitDir) run(ctx context.Context, args ...string) (string, error) {
	output, err := g.command(ctx, args...).Output()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return string(output), nil
	}
	exit, ran := errors.AsType[*exec.ExitError](err)
	if !ran {
		return "", fmt.Errorf("running git: %w", err)
	}
	said := strings.ReplaceAll(strings.TrimSpace(string(exit.Stderr)), "fatal: ", "")
	err = fmt.Errorf("git %s: %s", args[0], cmp.Or(said, exit.Error()))
	if regexp.MustCompile(`(?i)error: (408|429|5\d\d)|HTTP (408|429|5\d\d)|timed out|connection (reset|refused)|failed to connect|early EOF|empty reply`).MatchString(said) {
		return "", transientError{err}
	}
	return "", err
}

// blob is a file or a link in a commit.
type blob struct {
	id, name string
	link     bool
}

// blobs leaves out submodules, and the odd names that an entry cannot hold.
func (g gitDir) blobs(ctx context.Context, commit string) ([]blob, error) {
	listing, err := g.run(ctx, "ls-tree", "-r", "-z", commit)
	var blobs []blob
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "blob" && store.ValidName(name) {
			blobs = append(blobs, blob{id: fields[2], name: name, link: fields[0] == "120000"})
		}
	}
	return blobs, err
}

func (g gitDir) addTree(ctx context.Context, commit string, draft *store.Draft) error {
	blobs, err := g.blobs(ctx, commit)
	if err != nil {
		return err
	}
	var ids strings.Builder
	for _, b := range blobs {
		ids.WriteString(b.id + "\n")
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	command := g.command(ctx, "cat-file", "--batch=%(objectsize)", "--buffer")
	command.Stdin = strings.NewReader(ids.String())
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return fmt.Errorf("running git: %w", err)
	}
	if err = addBlobs(draft, blobs, bufio.NewReader(output)); err != nil {
		stop()
	}
	return cmp.Or(err, command.Wait())
}

// addBlobs reads, for each blob, a line with its size, its content and a line break.
func addBlobs(draft *store.Draft, blobs []blob, batch *bufio.Reader) error {
	for _, b := range blobs {
		var size int64
		if _, err := fmt.Fscanf(batch, "%d\n", &size); err != nil {
			return fmt.Errorf("reading %q from git: %w", b.name, err)
		}
		if err := draft.Add(b.name, b.link, io.LimitReader(batch, size)); err != nil {
			return err
		}
		if _, err := batch.Discard(1); err != nil {
			return fmt.Errorf("reading %q from git: %w", b.name, err)
		}
	}
	return nil
}
