package kustomize

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/yaml"

	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

const substituteSwitch = "kustomize.toolkit.fluxcd.io/substitute"

var variableName = regexp.MustCompile(`\$\{#?(\w+)`)

// substitute does Flux's postBuild substitution, which works on an object's YAML text.
func substitute(body []byte, overlay *job.Overlay) ([]byte, error) {
	if !overlay.Substitute || !bytes.Contains(body, []byte("${")) && !bytes.Contains(body, []byte("$$")) {
		return body, nil
	}
	object := job.Object{Body: body}.Parse()
	if object.Label(substituteSwitch) == "disabled" || object.Annotation(substituteSwitch) == "disabled" {
		return body, nil
	}
	text, err := yaml.JSONToYAML(body)
	if err != nil {
		return nil, err
	}
	expanded, err := expand(string(text), overlay)
	if err != nil {
		return nil, fmt.Errorf("postBuild substitution fails: %w", err)
	}
	if body, err = yaml.YAMLToJSON([]byte(expanded)); err != nil {
		return nil, fmt.Errorf("postBuild substitution gives invalid YAML: %w", err)
	}
	return body, nil
}

// expression matches an escaped dollar sign, or a variable with what is done to it and with no other inside.
var expression = regexp.MustCompile(`\$\$|\$\{#?(\w+)(:?[=-])?[^${}]*\}`)

// expand replaces the variables in a text. One that nothing here sets is unknown: Flux would refuse it or leave it
// empty, unless the cluster has more than Git. Whatever is computed from an unknown one is unknown too.
func expand(text string, overlay *job.Overlay) (string, error) {
	text = expression.ReplaceAllStringFunc(text, func(whole string) string {
		match := expression.FindStringSubmatch(whole)
		variable, isSet := overlay.Variables[match[1]]
		takesDefault := match[2] != "" && !overlay.MoreVariables
		if match[1] != "" && (!isSet && !takesDefault || variable.Value == manifest.Unknown) {
			return manifest.Unknown
		}
		return whole
	})
	return envsubst.Eval(text, func(name string) (string, bool) {
		variable, ok := overlay.Variables[name]
		if !ok && overlay.MoreVariables {
			return manifest.Unknown, true
		}
		return variable.Value, true
	})
}
