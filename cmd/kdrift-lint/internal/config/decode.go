package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kdrift/kdrift-lint/internal/suggest"
	"github.com/kdrift/kdrift-lint/internal/yamlfile"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

func mistake(at manifest.Location, format string, args ...any) error {
	return fmt.Errorf("%s: %w", at, fmt.Errorf(format, args...))
}

// keysOf returns the fields of a struct that have a key, those of inline structs among them.
func keysOf(t reflect.Type) []reflect.StructField {
	var fields []reflect.StructField
	for field := range t.Fields() {
		switch field.Tag.Get("key") {
		case "":
		case ",inline":
			for _, inner := range keysOf(field.Type) {
				inner.Index = slices.Concat(field.Index, inner.Index)
				fields = append(fields, inner)
			}
		default:
			fields = append(fields, field)
		}
	}
	return fields
}

func isText(t reflect.Type) bool { return t.ConvertibleTo(reflect.TypeFor[text]()) }

// decode fills a value from a node, and reports every mistake with its line. Scalars are taken as they are
// written, so an unquoted 1.30 stays 1.30.
func decode(node yamlfile.Node, into reflect.Value) error {
	wrong := func(want string) error { return mistake(node.At(), "%s must be %s", node.Path, want) }
	switch kind := into.Kind(); {
	case !node.Exists() || node.IsScalar() && node.Text() == "":
		return nil
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return decode(node, into.Elem())
	case kind == reflect.String || isText(into.Type()):
		if !node.IsScalar() {
			return wrong("text")
		}
		if kind == reflect.String {
			into.SetString(node.Text())
		} else {
			into.Set(reflect.ValueOf(text{node.Text(), node.At()}).Convert(into.Type()))
		}
		return nil
	case kind == reflect.Int:
		number, err := strconv.ParseInt(node.Text(), 10, 31)
		if err != nil || number < 1 {
			return wrong("a whole number above 0")
		}
		into.SetInt(number)
		return nil
	case kind == reflect.Slice:
		if !node.IsList() {
			return wrong("a list")
		}
		return decodeList(node, into)
	case !node.IsMap() && len(node.Path) == 0:
		return mistake(node.At(), "the configuration must be a map")
	case !node.IsMap():
		return wrong("a map")
	case kind == reflect.Map:
		return errors.Join(repeatedKeys(node), decodeMap(node, into))
	}
	return errors.Join(repeatedKeys(node), decodeStruct(node, into))
}

func decodeList(node yamlfile.Node, into reflect.Value) error {
	var mistakes []error
	for _, item := range node.Items() {
		element := reflect.New(into.Type().Elem()).Elem()
		mistakes = append(mistakes, decode(item, element))
		into.Set(reflect.Append(into, element))
	}
	return errors.Join(mistakes...)
}

func decodeMap(node yamlfile.Node, into reflect.Value) error {
	var mistakes []error
	into.Set(reflect.MakeMap(into.Type()))
	for _, field := range node.Fields() {
		element := reflect.New(into.Type().Elem()).Elem()
		mistakes = append(mistakes, decode(field, element))
		into.SetMapIndex(reflect.ValueOf(field.Path.Last()), element)
	}
	return errors.Join(mistakes...)
}

func decodeStruct(node yamlfile.Node, into reflect.Value) error {
	var mistakes []error
	var keys []string
	for _, field := range keysOf(into.Type()) {
		key := field.Tag.Get("key")
		keys = append(keys, key)
		value := node.Get(key)
		if field.Tag.Get("need") != "" && value.Text() == "" && len(value.Items()) == 0 {
			mistakes = append(mistakes, mistake(node.At(), "%s needs %q", node.Path, key))
		}
		mistakes = append(mistakes, decode(value, into.FieldByIndex(field.Index)))
	}
	for _, field := range node.Fields() {
		// Keys that start with x- are room for anchors.
		if key := field.Path.Last(); !slices.Contains(keys, key) && !strings.HasPrefix(key, "x-") {
			mistakes = append(mistakes, mistake(field.At(), "%w", suggest.Unknown("key", key, keys)))
		}
	}
	if at := into.FieldByName("At"); at.IsValid() {
		at.Set(reflect.ValueOf(node.At()))
	}
	return errors.Join(mistakes...)
}

func repeatedKeys(node yamlfile.Node) error {
	if repeated, ok := node.RepeatedKey(); ok {
		return mistake(repeated.At(), "the key %q stands twice, and the first would be lost", repeated.Path.Last())
	}
	return nil
}
