package vendoring

import (
	"io/fs"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// upstream is a Git repository that git's own HTTP backend serves.
type upstream struct {
	*testing.T
	*server
	dir string
}

func serveGit(t *testing.T) *upstream {
	program, err := exec.LookPath("git")
	must(t, err)
	u := &upstream{T: t, dir: t.TempDir()}
	u.git("init", "--quiet", "--initial-branch=main")
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + u.dir, "GIT_HTTP_EXPORT_ALL=1"}}
	u.server = serve(t, func(w http.ResponseWriter, r *http.Request) bool { backend.ServeHTTP(w, r); return true })
	return u
}

func (u *upstream) git(args ...string) string {
	u.Helper()
	command := exec.CommandContext(u.Context(), "git", append([]string{"-C", u.dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	output, err := command.CombinedOutput()
	if err != nil {
		u.Fatalf("git %v: %s", args, output)
	}
	return strings.TrimSpace(string(output))
}

func (u *upstream) commit(content string, tags ...string) string {
	must(u.T, os.WriteFile(filepath.Join(u.dir, "a.yaml"), []byte(content), 0o600))
	u.git("add", ".")
	u.git("commit", "--quiet", "--message", content)
	for _, tag := range tags {
		u.git("tag", "--annotate", "--message", tag, tag)
	}
	return u.git("rev-parse", "HEAD")
}

func (s *server) at(revision string) manifest.Remote {
	return manifest.Remote{Type: manifest.RemoteGit, URL: s.URL + "/.git", Version: revision}
}

func TestGitRevisions(t *testing.T) {
	p, u := newProject(t), serveGit(t)
	commits := map[string]string{"one": u.commit("one", "v1.9.0"), "two": u.commit("two", "v1.10.0"), "three": u.commit("three", "v2.0.0")}
	u.git("branch", "release/1", commits["two"])
	for revision, want := range map[string]string{
		"": "three", "HEAD": "three", "release/1": "two", "v1.9.0": "one", "refs/tags/v1.9.0": "one", "semver:>=1 <2": "two",
		commits["one"]: "one", commits["two"][:8]: "two",
	} {
		if got := p.gets(u.at(revision), "a.yaml", want).Resolved; got != commits[want] {
			t.Errorf("%q resolved to %s, want %s", revision, got, commits[want])
		}
	}
	p.fails(u.at("nowhere"), "couldn't find remote ref")
	p.fails(u.at("abcdef01"), "no commit abcdef01")
	p.fails(u.at("semver:3.x"), "none of its 3 versions")
}

func TestBranchIsPinnedUntilUpdate(t *testing.T) {
	p, u := newProject(t), serveGit(t)
	u.commit("old")
	p.gets(u.at("main"), "a.yaml", "old")
	u.commit("new")
	p.moves()
	p.gets(u.at("main"), "a.yaml", "old")
	p.Update = true
	p.gets(u.at("main"), "a.yaml", "new")
}

func TestGitOverStaticHTTP(t *testing.T) {
	p, u := newProject(t), serveGit(t)
	u.commit("one")
	u.git("update-server-info")
	static := serve(t, func(w http.ResponseWriter, r *http.Request) bool {
		http.FileServer(http.Dir(u.dir)).ServeHTTP(w, r)
		return true
	})
	p.gets(static.at("main"), "a.yaml", "one")
}

func TestTreeIsAsCommitted(t *testing.T) {
	p, u := newProject(t), serveGit(t)
	must(t, os.WriteFile(filepath.Join(u.dir, ".gitattributes"), []byte("a.yaml export-ignore eol=crlf"), 0o600))
	must(t, os.Symlink("../outside", filepath.Join(u.dir, "link")))
	u.commit("\none\n")
	p.gets(u.at(""), "a.yaml", "\none\n")
	p.gets(u.at(""), "link", "../outside")
	files, err := p.files(u.at(""))
	must(t, err)
	if listing, _ := fs.ReadDir(files, "."); len(listing) != 3 || listing[2].Type() != fs.ModeSymlink {
		t.Errorf("got %v", listing)
	}
}

func TestGitLogins(t *testing.T) {
	p, u := newProject(t), serveGit(t)
	u.commit("one")
	private := serve(t, login, u.forward)
	p.fails(private.at(""), "could not read Username")
	inline := private.at("nowhere")
	inline.URL = withLogin(inline.URL)
	p.fails(inline, "couldn't find remote ref")
	p.configure(".git-credentials", withLogin(private.URL)+"\n")
	p.configure("gitconfig", "[credential]\nhelper = store\n")
	p.gets(private.at(""), "a.yaml", "one")
}

func TestGitRunsNothingAndReadsNoLocalRepository(t *testing.T) {
	p, u := newProject(t), serveGit(t)
	u.commit("one")
	marker := filepath.Join(p.home, "ran")
	for _, address := range []string{u.dir, "file://" + u.dir, "ext::touch " + marker, "--upload-pack=touch " + marker + ":a"} {
		p.fails(manifest.Remote{Type: manifest.RemoteGit, URL: address}, "a Git address must be")
	}
	for _, revision := range []string{"--upload-pack=true", "main:refs/heads/a", "+main", "main~1"} {
		p.fails(u.at(revision), "no name of a branch")
	}
	must(t, os.WriteFile(filepath.Join(p.home, "reference-transaction"), []byte("#!/bin/sh\ntouch "+marker), 0o700))
	short := u.git("rev-parse", "--short", "HEAD")
	p.configure("gitconfig", "[core]\nhooksPath = "+p.home+"\n[url \"file://"+u.dir+"\"]\ninsteadOf = "+u.URL+"/local\n")
	p.fails(manifest.Remote{Type: manifest.RemoteGit, URL: u.URL + "/local"}, "transport 'file' not allowed")
	p.gets(u.at(short), "a.yaml", "one")
	if _, err := os.Stat(marker); err == nil {
		t.Error("a program was run")
	}
}

func TestGitIgnoresTheRepositoryOfAHook(t *testing.T) {
	p, u := newProject(t), serveGit(t)
	u.commit("one")
	theirs := t.TempDir()
	t.Setenv("GIT_DIR", theirs)
	t.Setenv("GIT_OBJECT_DIRECTORY", theirs)
	p.gets(u.at(""), "a.yaml", "one")
	if written, _ := os.ReadDir(theirs); len(written) != 0 {
		t.Errorf("git wrote %v", written)
	}
}
