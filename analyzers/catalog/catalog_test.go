package catalog

import (
	"path"
	"strings"
	"testing"
)

func TestBuiltInEntriesAreValidAndCiteASource(t *testing.T) {
	files := builtInFiles()
	if len(files) == 0 || len(files) != len(builtIn()) {
		t.Errorf("%d files give %d entries", len(files), len(builtIn()))
	}
	for _, file := range files {
		entries, err := parse(file)
		if err != nil || len(entries) != 1 {
			t.Errorf("%s holds %d entries: %v", file.Name, len(entries), err)
			continue
		}
		e := entries[0]
		if e.Name+".yaml" != path.Base(file.Name) {
			t.Errorf("%s is named %s", file.Name, e.Name)
		}
		if len(e.Sources) == 0 || !strings.HasPrefix(e.Sources[0], "https://") {
			t.Errorf("%s cites no source", file.Name)
		}
	}
}
