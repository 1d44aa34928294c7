package manifest

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// Field is a value in an object together with the way to it, so that whatever a rule has read it can
// also point at. A field that does not exist reads as empty, and so do all fields below it.
type Field struct {
	Object *Object
	Path   Path
	value  any
}

// Get descends by map keys and list indexes.
func (f Field) Get(steps ...string) Field {
	value := f.value
	for _, step := range steps {
		value = child(value, step)
	}
	return Field{Object: f.Object, Path: f.Path.Child(steps...), value: value}
}

func child(value any, step string) any {
	switch parent := value.(type) {
	case map[string]any:
		return parent[step]
	case []any:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(parent) {
			return parent[i]
		}
	}
	return nil
}

// Exists reports whether the field is present and not null.
func (f Field) Exists() bool { return f.value != nil }

// IsMap reports whether the field is a mapping.
func (f Field) IsMap() bool {
	_, ok := f.value.(map[string]any)
	return ok
}

// IsList reports whether the field is a sequence.
func (f Field) IsList() bool {
	_, ok := f.value.([]any)
	return ok
}

// Text returns a string, number or boolean as text, and "" for anything else.
func (f Field) Text() string {
	switch value := f.value.(type) {
	case string:
		return value
	case json.Number:
		return value.String()
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

// True reports whether the field is true or "true".
func (f Field) True() bool { return f.Text() == "true" }

// Items returns the elements of a list.
func (f Field) Items() []Field {
	list, _ := f.value.([]any)
	items := make([]Field, len(list))
	for i, value := range list {
		items[i] = Field{Object: f.Object, Path: f.Path.Child(strconv.Itoa(i)), value: value}
	}
	return items
}

// Texts returns the elements of a list as text.
func (f Field) Texts() []string {
	list, _ := f.value.([]any)
	texts := make([]string, len(list))
	for i, value := range list {
		texts[i] = Field{value: value}.Text()
	}
	return texts
}

// Keys returns the keys of a map, sorted.
func (f Field) Keys() []string {
	fields, _ := f.value.(map[string]any)
	return slices.Sorted(maps.Keys(fields))
}

// TextMap returns a map of scalars, such as labels.
func (f Field) TextMap() map[string]string {
	fields, _ := f.value.(map[string]any)
	texts := make(map[string]string, len(fields))
	for key, value := range fields {
		texts[key] = Field{value: value}.Text()
	}
	return texts
}

// Walk calls visit for every scalar at or below the field, in a fixed order.
func (f Field) Walk(visit func(Field)) {
	switch {
	case f.IsMap():
		for _, key := range f.Keys() {
			f.Get(key).Walk(visit)
		}
	case f.IsList():
		for _, item := range f.Items() {
			item.Walk(visit)
		}
	case f.Exists():
		visit(f)
	}
}

// Raw returns the value as encoding/json decodes it with UseNumber. Callers must not change it.
func (f Field) Raw() any { return f.value }

// JSON returns the value as JSON with sorted keys.
func (f Field) JSON() []byte {
	// What was decoded from JSON always encodes.
	data, _ := json.Marshal(f.value)
	return data
}
