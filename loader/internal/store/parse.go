package store

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// ParseLock reads a lock file. Empty data is an empty lock.
func ParseLock(data []byte) (Lock, error) {
	if at := bytes.Index(data, []byte("\n<<<<<<< ")); at >= 0 {
		return nil, faultAt(2+bytes.Count(data[:at], []byte("\n")),
			"a merge conflict is not resolved; keep either side and run `kdrift-lint vendor`")
	}
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, fmt.Errorf("%s: %w", LockFile, err)
	}
	if len(document.Content) == 0 {
		return Lock{}, nil
	}
	remotes, err := remotesOf(document.Content[0])
	if err != nil {
		return nil, err
	}
	lock := Lock{}
	for _, node := range remotes {
		remote, pin, err := parsePin(node)
		if err != nil {
			return nil, err
		}
		if _, twice := lock[remote]; twice {
			return nil, faultAt(node.Line, "%q is pinned twice", remote)
		}
		lock[remote] = pin
	}
	return lock, nil
}

func remotesOf(root *yaml.Node) ([]*yaml.Node, error) {
	// The version goes first, so that a newer file is not blamed for its new keys.
	for i := 0; i+1 < len(root.Content); i += 2 {
		if value := root.Content[i+1]; root.Content[i].Value == "version" && value.Value != lockVersion {
			return nil, faultAt(value.Line, "version %q is not %s, which this release reads; upgrade kdrift-lint", value.Value, lockVersion)
		}
	}
	fields, err := fieldsOf(root, []string{"version"}, "remotes")
	if err != nil {
		return nil, err
	}
	switch remotes := fields["remotes"]; {
	case remotes == nil || remotes.Tag == "!!null":
		return nil, nil
	case remotes.Kind != yaml.SequenceNode:
		return nil, faultAt(remotes.Line, "remotes must be a list")
	default:
		return remotes.Content, nil
	}
}

func parsePin(node *yaml.Node) (manifest.Remote, Pin, error) {
	fields, err := fieldsOf(node, []string{"type", "url", "content", "digest"}, "chart", "version", "resolved")
	if err != nil {
		return manifest.Remote{}, Pin{}, err
	}
	text := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		value := fields[key]
		if value.Kind != yaml.ScalarNode || value.Value == "" {
			return manifest.Remote{}, Pin{}, faultAt(value.Line, "%s must be a text", key)
		}
		text[key] = value.Value
	}
	remote := manifest.Remote{Type: manifest.RemoteType(text["type"]), URL: text["url"], Chart: text["chart"], Version: text["version"]}
	pin := Pin{Resolved: text["resolved"], Entry: Entry{Content: Content(text["content"]), Digest: text["digest"]}}
	hash, prefixed := strings.CutPrefix(pin.Digest, digestPrefix)
	switch contents := contentsOf(remote.Type); {
	case contents == nil:
		err = faultAt(fields["type"].Line, "type %q is none of helm, oci, git and file", remote.Type)
	case !slices.Contains(contents, pin.Content):
		err = faultAt(fields["content"].Line, "a remote of type %s cannot hold %q", remote.Type, pin.Content)
	case !prefixed || !isSum(hash):
		err = faultAt(fields["digest"].Line, "a digest is sha256: and 64 hexadecimal digits")
	case Key(remote) != remote:
		err = faultAt(fields["url"].Line, "the url must have no credentials and no slash at its end")
	case pin.Resolved == "" && remote.Type != manifest.RemoteFile:
		err = faultAt(node.Line, "resolved is missing")
	}
	return remote, pin, err
}

func contentsOf(kind manifest.RemoteType) []Content {
	return map[manifest.RemoteType][]Content{
		manifest.RemoteChart: {Chart},
		manifest.RemoteOCI:   {Chart, Tree},
		manifest.RemoteGit:   {Tree},
		manifest.RemoteFile:  {File},
	}[kind]
}

func fieldsOf(node *yaml.Node, required []string, optional ...string) (map[string]*yaml.Node, error) {
	known := slices.Concat(required, optional)
	if node.Kind != yaml.MappingNode {
		return nil, faultAt(node.Line, "expected a mapping with the keys %s", strings.Join(known, ", "))
	}
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		if !slices.Contains(known, key.Value) {
			return nil, faultAt(key.Line, "the key %q is none of %s", key.Value, strings.Join(known, ", "))
		}
		if fields[key.Value] != nil {
			return nil, faultAt(key.Line, "%s is there twice", key.Value)
		}
		fields[key.Value] = pair[1]
	}
	for _, key := range required {
		if fields[key] == nil {
			return nil, faultAt(node.Line, "%s is missing", key)
		}
	}
	return fields, nil
}

func faultAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", LockFile, line, fmt.Sprintf(format, args...))
}
