package fix

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kdrift/kdrift-lint/internal/atomicfile"
	"github.com/kdrift/kdrift-lint/internal/yamlfile"
)

// files holds what the user's files were when they were first read, by the names that locations give them.
type files struct {
	workDir  string
	original map[string][]byte
}

func (f *files) path(name string) string { return filepath.Join(f.workDir, filepath.FromSlash(name)) }

// edited returns the content of each file with the proposals' edits made, in the encoding that it had.
func (f *files) edited(proposals []*Proposal) (map[string][]byte, error) {
	byFile := map[string][]edit{}
	for _, p := range proposals {
		byFile[p.At.File] = append(byFile[p.At.File], p.edit)
	}
	contents := map[string][]byte{}
	for name, edits := range byFile {
		if f.original[name] == nil {
			content, err := os.ReadFile(f.path(name))
			if err != nil {
				return nil, err
			}
			f.original[name] = content
		}
		text, err := applyAll(string(yamlfile.Decode(f.original[name])), edits)
		if err != nil {
			return nil, err
		}
		contents[name] = yamlfile.EncodeLike(f.original[name], text)
	}
	return contents, nil
}

// Patch returns the proven edits as a unified diff.
func (p *Plan) Patch() string {
	var patch strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.contents)) {
		patch.WriteString(udiff.Unified("a/"+name, "b/"+name, readable(p.files.original[name]), readable(p.contents[name])))
	}
	return patch.String()
}

// readable leaves UTF-8 as it is, with its byte order mark, so that git apply takes the patch.
func readable(content []byte) string {
	if bytes.IndexByte(content, 0) >= 0 {
		content = yamlfile.Decode(content)
	}
	return string(content)
}

// Write makes the proven edits. It writes nothing if a file has changed since it was read.
func (p *Plan) Write() error {
	names := slices.Sorted(maps.Keys(p.contents))
	for _, name := range names {
		if now, err := os.ReadFile(p.files.path(name)); err != nil || !bytes.Equal(now, p.files.original[name]) {
			return fmt.Errorf("%s changed while it was being fixed, so nothing was written", name)
		}
	}
	for _, name := range names {
		if err := atomicfile.Write(p.files.path(name), p.contents[name]); err != nil {
			return err
		}
	}
	return nil
}
