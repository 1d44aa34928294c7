package kustomize

import (
	"fmt"
	"testing"
)

func TestParseRemote(t *testing.T) {
	for entry, want := range map[string]string{
		"../base":                           "",
		"my-app.example.com/base":           "",
		"github.com/acme/app/deploy?ref=v1": "git https://github.com/acme/app v1 deploy",
		"https://github.com/acme/app//deploy/base?version=main":   "git https://github.com/acme/app main deploy/base",
		"https://git.example.com/group/sub/app.git/deploy":        "git https://git.example.com/group/sub/app.git  deploy",
		"git@git.example.com:acme/app.git//deploy?ref=v2":         "git git@git.example.com:acme/app.git v2 deploy",
		"https://dev.example.com/org/project/_git/app/deploy":     "git https://dev.example.com/org/project/_git/app  deploy",
		"https://github.com/acme/app//../../etc":                  "git https://github.com/acme/app  etc",
		"https://github.com/acme/app/releases/download/v1/a.yaml": "file https://github.com/acme/app/releases/download/v1/a.yaml  file",
		"https://example.com/install":                             "file https://example.com/install  file",
	} {
		got := ""
		if remote, within, ok := ParseRemote(entry); ok {
			got = fmt.Sprintf("%s %s %s %s", remote.Type, remote.URL, remote.Version, within)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", entry, got, want)
		}
	}
}
