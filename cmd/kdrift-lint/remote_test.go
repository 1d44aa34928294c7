package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"github.com/rogpeppe/go-internal/testscript"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"
)

// TestRemoteScripts gives each script a server on loopback at $HOST. It serves the files in $WORK/site, and is
// an OCI registry too. HOST in the script's files stands for its address.
func TestRemoteScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/remote",
		Setup: startSite,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "pack": pack, "push": push, "connections": connections,
		},
	})
}

type connectionsKey struct{}

func startSite(env *testscript.Env) error {
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(filepath.Join(env.WorkDir, "site"))))
	routes.Handle("/v2/", registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	server, count := httptest.NewUnstartedServer(routes), &atomic.Int64{}
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			count.Add(1)
		}
	}
	server.Start()
	env.Defer(server.Close)
	env.Values[connectionsKey{}] = count

	host := server.Listener.Addr().String()
	env.Setenv("HOST", host)
	root, err := filepath.Abs("../..")
	if err != nil {
		return err
	}
	env.Setenv("ROOT", root)
	env.Setenv("KDRIFT_CACHE_DIR", filepath.Join(env.WorkDir, "cache"))
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	// A request for any other host would come here too, and be counted.
	env.Setenv("HTTP_PROXY", server.URL)
	env.Setenv("HTTPS_PROXY", server.URL)
	env.Setenv("NO_PROXY", "127.0.0.1")
	return filepath.WalkDir(env.WorkDir, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		return errors.Join(err, os.WriteFile(name, bytes.ReplaceAll(content, []byte("HOST"), []byte(host)), 0o600))
	})
}

// connections COUNT checks how many connections the server took since it was last asked.
func connections(ts *testscript.TestScript, negated bool, args []string) {
	count, _ := ts.Value(connectionsKey{}).(*atomic.Int64)
	if got := strconv.FormatInt(count.Swap(0), 10); (got == args[0]) == negated {
		ts.Fatalf("%s connections", got)
	}
}

// pack DIR FILE archives what is in a directory, which for a chart is the chart's own directory.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	archive := tar.NewWriter(zipped)
	ts.Check(errors.Join(archive.AddFS(os.DirFS(ts.MkAbs(args[0]))), archive.Close(), zipped.Close()))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data.Bytes(), 0o600))
}

// push helm|flux FILE REPOSITORY:TAG puts an archive into the registry.
func push(ts *testscript.TestScript, _ bool, args []string) {
	mediaType := map[string]string{
		"helm": "application/vnd.cncf.helm.chart.content.v1.tar+gzip", "flux": "application/vnd.cncf.flux.content.v1.tar+gzip",
	}[args[0]]
	name, tag, _ := strings.Cut(args[2], ":")
	repository, err := remote.NewRepository(ts.Getenv("HOST") + "/" + name)
	ts.Check(err)
	repository.PlainHTTP = true
	ctx := context.Background()
	layer, err := oras.PushBytes(ctx, repository, mediaType, []byte(ts.ReadFile(args[1])))
	ts.Check(err)
	image, err := oras.PackManifest(ctx, repository, oras.PackManifestVersion1_0, "", oras.PackManifestOptions{Layers: []ocispec.Descriptor{layer}})
	ts.Check(err)
	ts.Check(repository.Tag(ctx, image, tag))
}
