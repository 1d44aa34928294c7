package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kdrift/kdrift-lint/internal/suggest"
)

// parse reads and validates the entries of a file, one a document.
func parse(file File) ([]*entry, error) {
	var entries []*entry
	decoder := yaml.NewDecoder(bytes.NewReader(file.Data))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return entries, require(len(entries) > 0, file.Name+": holds no catalog entry")
		}
		// Decoding refuses repeated keys and endless aliases before the checker walks them.
		var content any
		if err == nil {
			err = document.Decode(&content)
		}
		if err != nil {
			return nil, syntaxError(file.Name, err)
		}
		if content == nil {
			continue
		}
		root, c := document.Content[0], checker{file: file.Name}
		if c.check(root, reflect.TypeFor[entry](), "an entry"); len(c.problems) > 0 {
			return nil, errors.Join(c.problems...)
		}
		e := &entry{at: fmt.Sprintf("%s:%d", file.Name, root.Line)}
		if err := root.Decode(e); err != nil {
			return nil, syntaxError(file.Name, err)
		}
		entries = append(entries, e)
	}
}

func syntaxError(file string, err error) error {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if several := new(yaml.TypeError); errors.As(err, &several) {
		text = several.Errors[0]
	}
	if numbered, ok := strings.CutPrefix(text, "line "); ok {
		return fmt.Errorf("%s:%s", file, numbered)
	}
	return fmt.Errorf("%s: %s", file, text)
}

// checker holds a document against the types of the format, so that each mistake gets its line.
type checker struct {
	file     string
	problems []error
}

func (c *checker) report(node *yaml.Node, problem string) {
	c.problems = append(c.problems, fmt.Errorf("%s:%d: %s", c.file, node.Line, problem))
}

func (c *checker) check(node *yaml.Node, t reflect.Type, what string) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	before := len(c.problems)
	switch {
	case t.Kind() == reflect.Struct && node.Kind == yaml.MappingNode:
		c.checkKeys(node, t)
	case t.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			c.check(item, t.Elem(), "an item of "+what)
		}
	}
	if len(c.problems) > before {
		return
	}
	value := reflect.New(t).Interface()
	if node.Tag == "!!null" || node.Decode(value) != nil {
		c.report(node, what+" must be "+cmp.Or(shapes[t.Kind()], "text"))
	} else if v, ok := value.(interface{ validate() error }); ok {
		if err := v.validate(); err != nil {
			c.report(node, err.Error())
		}
	}
}

var shapes = map[reflect.Kind]string{
	reflect.Struct: "a mapping", reflect.Map: "a mapping of text", reflect.Slice: "a list",
	reflect.Bool: "true or false", reflect.Int: "a number",
}

func (c *checker) checkKeys(node *yaml.Node, t reflect.Type) {
	var known []string
	types := map[string]reflect.Type{}
	for field := range t.Fields() {
		if key := field.Tag.Get("yaml"); key != "" {
			known, types[key] = append(known, key), field.Type
		}
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0].Value
		if types[key] != nil {
			c.check(pair[1], types[key], key)
		} else if pair[0].Tag != "!!merge" {
			c.report(pair[0], suggest.Unknown("key", key, known).Error())
		}
	}
}
