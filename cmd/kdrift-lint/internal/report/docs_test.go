package report

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestTheReferenceNamesEveryFormatAndField(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range append(Formats(), jsonNames(reflect.TypeFor[Document]())...) {
		// The loader resolves a location's ref before any report sees it.
		if name != "ref" && !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/formats.md does not name %s", name)
		}
	}
}

func jsonNames(t reflect.Type) (names []string) {
	if t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		return jsonNames(t.Elem())
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names = append(names, name)
		}
		names = append(names, jsonNames(field.Type)...)
	}
	return names
}
