package flux

import (
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/loader/internal/job"
)

func TestReleaseName(t *testing.T) {
	long := strings.Repeat("a", 54)
	for spec, want := range map[string]string{
		`{}`:                          "widget",
		`{"targetNamespace": "shop"}`: "shop-widget",
		`{"targetNamespace": "shop", "releaseName": "own"}`: "own",
		`{"releaseName": "` + long[:53] + `"}`:              long[:53],
		`{"releaseName": "` + long + `"}`:                   long[:40] + "-a3f01b693925",
	} {
		release := job.Object{Body: []byte(`{"metadata": {"name": "widget"}, "spec": ` + spec + `}`)}.Parse()
		if got := releaseName(release); got != want {
			t.Errorf("%s: got %s, want %s", spec, got, want)
		}
	}
}

func TestFirstKey(t *testing.T) {
	for target, want := range map[string]string{"a": "a", "a.b": "a", "a[0].b": "a", `a\.b.c`: "a.b", ".": ""} {
		if got := firstKey(target); got != want {
			t.Errorf("%s: got %q, want %q", target, got, want)
		}
	}
}

func TestOnlyAnUnknownSwitchCastsDoubt(t *testing.T) {
	for values, want := range map[string]bool{
		`{"rbac":{"create":"kdrift-unknown"}}`:  true,
		"webhook:\n  enabled: kdrift-unknown":   true,
		"rbac.clusterScoped=kdrift-unknown":     true,
		`{"password":"kdrift-unknown"}`:         false,
		`{"enabled":true,"a":"kdrift-unknown"}`: false,
	} {
		s := &step{}
		if s.weighValues(values); (s.plan.Partial != "") != want || s.unknown == "" {
			t.Errorf("%s: partial %q, unknown %q", values, s.plan.Partial, s.unknown)
		}
	}
}
