package argocd

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// overlay returns what Argo CD does with kustomize edit. Whether files outside a kustomization's directory may
// be read is a setting of the installation, so they may.
func (s *source) overlay() *job.Overlay {
	overlay := &job.Overlay{Unrestricted: true, IgnoreMissingComponents: s.get("kustomize", "ignoreMissingComponents").True()}
	add := func(name string, field manifest.Field, content []byte) {
		if field.Text() != "" || len(field.Keys()) > 0 {
			overlay.Edits = append(overlay.Edits, job.Edit{Field: name, Inline: job.Inline{Content: string(content), At: s.at(field)}})
		}
	}
	for _, name := range []string{"namespace", "namePrefix", "nameSuffix"} {
		add(name, s.get("kustomize", name), s.get("kustomize", name).JSON())
	}
	for _, name := range []string{"patches", "components"} {
		for _, entry := range s.get("kustomize", name).Items() {
			add(name, entry, entry.JSON())
		}
	}
	annotations := s.get("kustomize", "commonAnnotations")
	add("commonAnnotations", annotations, s.pairs(annotations, s.get("kustomize", "commonAnnotationsEnvsubst").True()))
	if labels := s.get("kustomize", "commonLabels"); s.get("kustomize", "labelWithoutSelector").True() {
		add("labels", labels, encode(labelsEntry{s.pairs(labels, true), s.get("kustomize", "labelIncludeTemplates").True()}))
	} else {
		add("commonLabels", labels, s.pairs(labels, true))
	}
	for _, entry := range s.get("kustomize", "images").Items() {
		add("images", entry, encode(parseImage(s.expand(entry.Text()))))
	}
	for _, entry := range s.get("kustomize", "replicas").Items() {
		// What is no number is 0, and kustomize says if the name matches nothing.
		count, _ := strconv.Atoi(entry.Get("count").Text())
		add("replicas", entry, encode(replicasEntry{entry.Get("name").Text(), count}))
	}
	return overlay
}

func (s *source) pairs(field manifest.Field, withVariables bool) []byte {
	pairs := field.TextMap()
	for key, value := range pairs {
		if withVariables {
			pairs[key] = s.expand(value)
		}
	}
	return encode(pairs)
}

type labelsEntry struct {
	Pairs            json.RawMessage `json:"pairs"`
	IncludeTemplates bool            `json:"includeTemplates"`
}

type replicasEntry struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

type imageEntry struct {
	Name    string `json:"name"`
	NewName string `json:"newName,omitempty"`
	NewTag  string `json:"newTag,omitempty"`
	Digest  string `json:"digest,omitempty"`
}

// parseImage reads the argument of kustomize edit set image: name:tag, or name=other:tag.
func parseImage(text string) imageEntry {
	name, replacement, renames := strings.Cut(text, "=")
	if !renames {
		replacement = name
	}
	image := manifest.ParseImage(replacement)
	entry := imageEntry{Name: image.Repository, NewTag: image.Tag, Digest: image.Digest}
	if renames {
		entry.Name, entry.NewName = name, image.Repository
	}
	return entry
}

func encode[T labelsEntry | replicasEntry | imageEntry | map[string]string](entry T) []byte {
	// These always encode.
	data, _ := json.Marshal(entry)
	return data
}
