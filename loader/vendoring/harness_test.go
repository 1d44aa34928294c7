package vendoring

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

const password = "s3cr3t"

func TestMain(m *testing.M) {
	pauses = []time.Duration{0, 0}
	// Run from a hook, the tests' own git must not reach the user's repository.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		_ = os.Unsetenv(name)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project is a lock file and a store, of a user who has no logins yet.
type project struct {
	*testing.T
	Options
	home string
}

func newProject(t *testing.T) *project {
	home := t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home, "DOCKER_CONFIG": home, "GIT_CONFIG_NOSYSTEM": "1", "no_proxy": "*",
		"GIT_CONFIG_GLOBAL":      filepath.Join(home, "gitconfig"),
		"HELM_REPOSITORY_CONFIG": filepath.Join(home, "repositories.yaml"),
		"HELM_REGISTRY_CONFIG":   filepath.Join(home, "registry.json"),
	} {
		t.Setenv(name, value)
	}
	return &project{T: t, home: home, Options: Options{Lock: filepath.Join(t.TempDir(), store.LockFile), Store: t.TempDir()}}
}

func (p *project) configure(name, content string) {
	must(p.T, os.WriteFile(filepath.Join(p.home, name), []byte(content), 0o600))
}

func asking(remotes ...manifest.Remote) Load {
	return func(context.Context) ([]manifest.Remote, error) { return remotes, nil }
}

func (p *project) run(load Load) Summary {
	p.Helper()
	summary, err := Run(p.Context(), p.Options, load)
	must(p.T, err)
	return summary
}

func (p *project) lock() string {
	data, _ := os.ReadFile(p.Lock)
	return string(data)
}

func (p *project) files(remote manifest.Remote) (fs.FS, error) {
	opened, err := store.Open(p.Store, []byte(p.lock()))
	must(p.T, err)
	return opened.Files(remote)
}

// gets vendors a remote and expects a file of it to read so, offline.
func (p *project) gets(remote manifest.Remote, name, want string) Outcome {
	p.Helper()
	outcome := p.run(asking(remote)).Outcomes[0]
	must(p.T, outcome.Err)
	files, err := p.files(remote)
	must(p.T, err)
	got, err := fs.ReadFile(files, name)
	if err != nil || string(got) != want {
		p.Errorf("%s: %s is %q (%v), want %q", remote, name, got, err, want)
	}
	if strings.Contains(p.lock(), password) {
		p.Errorf("the lock holds the password:\n%s", p.lock())
	}
	return outcome
}

// fails expects a remote to be refused, and the lock and the store to stay as they are.
func (p *project) fails(remote manifest.Remote, want string) {
	p.Helper()
	lock, entries := p.lock(), p.entries()
	err := p.run(asking(remote)).Outcomes[0].Err
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), password) {
		p.Errorf("%s: got %v, want %q and no password", remote, err, want)
	}
	if p.lock() != lock || !slices.Equal(p.entries(), entries) {
		p.Errorf("%s left %v and\n%s", remote, p.entries(), p.lock())
	}
}

func (p *project) entries() []string {
	names, _ := filepath.Glob(filepath.Join(p.Store, "*", "*"))
	return names
}

// moves is the same lock file on a machine with an empty store.
func (p *project) moves() { p.Store = p.TempDir() }

// server serves files on loopback and keeps the requests.
type server struct {
	*httptest.Server
	mutex    sync.Mutex
	files    map[string]string
	requests []*http.Request
}

// serve answers from the server's files, unless one of the handlers has answered.
func serve(t *testing.T, handlers ...func(http.ResponseWriter, *http.Request) bool) *server {
	s := &server{files: map[string]string{}}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		s.requests = append(s.requests, r)
		content, found := s.files[r.URL.Path]
		s.mutex.Unlock()
		switch {
		case slices.ContainsFunc(handlers, func(h func(http.ResponseWriter, *http.Request) bool) bool { return h(w, r) }):
		case found:
			_, _ = w.Write([]byte(content))
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) put(path, content string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files[path] = content
}

// take returns the requests since it was last called.
func (s *server) take() []*http.Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}

func (s *server) sawNoLogin(t *testing.T) {
	t.Helper()
	requests := s.take()
	if len(requests) == 0 {
		t.Error("the other host was not asked")
	}
	for _, r := range requests {
		if r.Header.Get("Authorization") != "" || r.Referer() != "" {
			t.Errorf("the other host was sent %v", r.Header)
		}
	}
}

func login(w http.ResponseWriter, r *http.Request) bool {
	if user, given, _ := r.BasicAuth(); user == "me" && given == password {
		return false
	}
	w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
	w.WriteHeader(http.StatusUnauthorized)
	return true
}

func withLogin(address string) string {
	return strings.Replace(address, "://", "://me:"+password+"@", 1)
}

func tarball(t *testing.T, name, content string) string {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	must(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
	_, err := archive.Write([]byte(content))
	must(t, errors.Join(err, archive.Close(), zipped.Close()))
	return data.String()
}

func chart(t *testing.T, version string) string {
	return tarball(t, "widget/Chart.yaml", "name: widget\nversion: "+version)
}
