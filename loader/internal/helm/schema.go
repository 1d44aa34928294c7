package helm

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"helm.sh/helm/v3/pkg/chart"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// validate checks the values against the schemas of the chart and its subcharts. Helm's own validation
// would fetch the URLs that a schema names.
func (r *Release) validate(top *chart.Chart, values any) error {
	encoded, err := json.Marshal(values)
	if err != nil || bytes.Contains(encoded, []byte(manifest.Unknown)) {
		return err // A stand-in fits no pattern, and says nothing of the real value.
	}
	decoded, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	return r.validateChart(top, decoded)
}

func (r *Release) validateChart(c *chart.Chart, values any) error {
	if schemaFile := r.fileOf(c.Schema); schemaFile != nil {
		if err := checkSchema(c.Schema, values); err != nil {
			return fmt.Errorf("%s: %w", schemaFile.shown, err)
		}
	}
	fields, _ := values.(table)
	for _, dependency := range c.Dependencies() {
		if err := r.validateChart(dependency, fields[dependency.Name()]); err != nil {
			return err
		}
	}
	return nil
}

// anything stands in for every schema that is not in the chart.
type anything struct{}

func (anything) Load(string) (any, error) { return true, nil }

// refusedValue matches a value in a cause. It may be a password.
var refusedValue = regexp.MustCompile(`(at '[^']*':) '.*' (does not match pattern|is not valid [\w-]+)(?:: .*)?`)

func checkSchema(text []byte, values any) error {
	const address = "file:///values.schema.json"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return fmt.Errorf("it is no JSON: %w", err)
	}
	dropRemoteRefs(document)
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(anything{})
	if err := compiler.AddResource(address, document); err != nil {
		return err
	}
	schema, err := compiler.Compile(address)
	if err != nil {
		return fmt.Errorf("it is no valid schema: %w", err)
	}
	if err := schema.Validate(values); err != nil {
		_, causes, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("the values do not meet it: %s", refusedValue.ReplaceAllString(causes, "$1 the value $2"))
	}
	return nil
}

// dropRemoteRefs removes references into other documents, whose fragments the stand-in would lack.
func dropRemoteRefs(schema any) {
	switch node := schema.(type) {
	case table:
		if ref, ok := node["$ref"].(string); ok && !strings.HasPrefix(ref, "#") {
			delete(node, "$ref")
		}
		for _, child := range node {
			dropRemoteRefs(child)
		}
	case []any:
		for _, child := range node {
			dropRemoteRefs(child)
		}
	}
}
