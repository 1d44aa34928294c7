package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// linter returns a function that lints dir with the binary that `make bench` built, and reports how long it took.
func linter(b *testing.B, dir, cache string, args ...string) func() time.Duration {
	binary := os.Getenv("KDRIFT_BENCH_BINARY")
	if binary == "" {
		b.Skip("run it with `make bench`")
	}
	return func() time.Duration {
		cmd := exec.CommandContext(b.Context(), binary, append([]string{"--cache-dir", cache, "--skip-remote"}, args...)...)
		cmd.Dir = dir
		start := time.Now()
		if out, _ := cmd.Output(); !strings.Contains(string(out), " objects, ") {
			b.Fatalf("no report: %s", out)
		}
		return time.Since(start)
	}
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// best keeps the shortest time of each kind. Whatever else the machine does only ever adds to one.
type best map[string]time.Duration

func (t best) add(kind string, took time.Duration) { t[kind] = min(took, cmp.Or(t[kind], took)) }

func (t best) report(b *testing.B, baseline string) {
	b.ReportMetric(0, "ns/op")
	for kind, took := range t {
		b.ReportMetric(took.Seconds(), kind+"-s")
		if kind != baseline {
			b.ReportMetric(float64(took)/float64(t[baseline]), kind+"/"+baseline)
		}
	}
}

// BenchmarkOverlays checks a repository with overlays/*, beside kustomize's bare builds of them, all at once.
func BenchmarkOverlays(b *testing.B) {
	dir, cache, times := b.TempDir(), filepath.Join(b.TempDir(), "cache"), best{}
	if err := os.CopyFS(dir, os.DirFS(cmp.Or(os.Getenv("KDRIFT_BENCH_OVERLAYS"), "../../../shared/incident"))); err != nil {
		b.Skipf("set KDRIFT_BENCH_OVERLAYS to a repository with overlays/*: %v", err)
	}
	overlays, _ := filepath.Glob(filepath.Join(dir, "overlays/*/kustomization.yaml"))
	lint := linter(b, dir, cache)
	for b.Loop() {
		must(b, os.RemoveAll(cache))
		times.add("cold", lint())
		times.add("warm", lint())
		edited := overlays[len(overlays)/2]
		content, err := os.ReadFile(edited)
		must(b, err)
		must(b, os.WriteFile(edited, append(content, "\n# edited\n"...), 0o600))
		times.add("edit", lint())

		start := time.Now()
		var builds []*exec.Cmd
		for _, overlay := range overlays {
			builds = append(builds, exec.CommandContext(b.Context(), "kustomize", "build", filepath.Dir(overlay)))
			must(b, builds[len(builds)-1].Start())
		}
		for _, build := range builds {
			must(b, build.Wait())
		}
		times.add("kustomize", time.Since(start))
	}
	times.report(b, "kustomize")
}

// BenchmarkGrowth checks one environment of 4,000 and of 40,000 plain objects.
func BenchmarkGrowth(b *testing.B) {
	install, err := os.ReadFile("../../testdata/manifests/demo/base/invoice-controller.yaml")
	must(b, err)
	lints, times := map[string]func() time.Duration{}, best{}
	for kind, installs := range map[string]int{"small": 1000, "large": 10000} {
		dir := b.TempDir()
		for i := range installs {
			text := strings.ReplaceAll(string(install), "invoice-controller", fmt.Sprintf("controller-%dx", i))
			must(b, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d.yaml", i)), []byte(text), 0o600))
		}
		lints[kind] = linter(b, dir, b.TempDir(), "--no-cache")
	}
	for b.Loop() {
		for kind, lint := range lints {
			times.add(kind, lint())
		}
	}
	times.report(b, "small")
}

// BenchmarkRepository checks any repository cold, and again with nothing changed.
func BenchmarkRepository(b *testing.B) {
	dir, cache, times := os.Getenv("KDRIFT_BENCH_REPOSITORY"), filepath.Join(b.TempDir(), "cache"), best{}
	if dir == "" {
		b.Skip("set KDRIFT_BENCH_REPOSITORY to a checkout")
	}
	lint := linter(b, dir, cache)
	for b.Loop() {
		must(b, os.RemoveAll(cache))
		times.add("cold", lint())
		times.add("warm", lint())
	}
	times.report(b, "cold")
}
