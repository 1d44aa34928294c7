package rbac

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

func TestAnswersOfARealAPIServer(t *testing.T) {
	dir := filepath.Join(cmp.Or(os.Getenv("KDRIFT_SHARED"), "../../../shared"), "rbac-oracle", "generated")
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Skipf("no recorded answers: %v", err)
		}
		return strings.TrimSpace(string(data))
	}
	list, err := manifest.NewObject([]byte(read("rbac.json")))
	if err != nil {
		t.Fatal(err)
	}
	var documents []string
	for _, item := range list.Get("items").Items() {
		documents = append(documents, string(item.JSON()))
	}
	env := environment(t, documents...)
	authorizer, answers := New(env), strings.Fields(read("answers.txt"))
	for i, line := range strings.Split(read("questions.txt"), "\n") {
		if got := ask(t, authorizer, env, line); got != (answers[i] == "yes") {
			t.Errorf("%s: got %v, want %s", line, got, answers[i])
		}
	}
}
