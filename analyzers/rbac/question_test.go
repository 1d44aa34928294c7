package rbac

import (
	"slices"
	"strings"
	"testing"
)

func TestMalformedQuestions(t *testing.T) {
	for line, want := range map[string]string{
		"list":                         "a verb and a resource",
		"list pods now":                "a verb and a resource",
		"list, pods":                   "lacks a verb",
		"list .apps":                   "lacks a verb or a resource",
		"list pods --everywhere":       "--everywhere",
		"get /logs --subresource=tail": "URL",
	} {
		if _, err := ParseQuestion(strings.Fields(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestArgsAskForTheSameRequest(t *testing.T) {
	resources := environment(t).Resources
	for _, request := range []Request{
		{Verb: "get", URL: "/healthz"},
		{Verb: "list", Resource: "nodes"},
		{Verb: "patch", Group: "apps", Resource: "deployments/scale", Name: "api", Namespace: "apps"},
	} {
		question, err := ParseQuestion(request.Args())
		if err != nil || !slices.Equal(question.Requests(resources), []Request{request}) {
			t.Errorf("%q: got %+v, %v", request.Args(), question, err)
		}
	}
}

func FuzzParseQuestion(f *testing.F) {
	for _, seed := range []string{"list,watch pods,deploy.v1.apps/a -A", "get /logs --as=system:serviceaccount::", "get x --subresource y -n z", "-- , /"} {
		f.Add(seed)
	}
	resources := environment(f).Resources
	f.Fuzz(func(t *testing.T, line string) {
		question, err := ParseQuestion(strings.Fields(line))
		if err != nil {
			return
		}
		for _, request := range question.Requests(resources) {
			if request.Verb == "" || request.Resource == "" && request.URL == "" {
				t.Errorf("%q asks for nothing: %+v", line, request)
			}
		}
	})
}
