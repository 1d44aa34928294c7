package policies

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"sigs.k8s.io/yaml"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

//go:embed lib rules
var embedded embed.FS

// builtInPrefix keeps the names of embedded files apart from a user's.
const builtInPrefix = "<built-in>/"

func builtInFiles(dir string) []File {
	// Reading what is embedded cannot fail.
	names, _ := fs.Glob(embedded, dir+"/*.rego")
	files := make([]File, len(names))
	for i, name := range names {
		content, _ := embedded.ReadFile(name)
		files[i] = File{Name: builtInPrefix + name, Content: content}
	}
	return files
}

func builtInPage(rule string) string {
	// A test checks that every policy has its page.
	page, _ := embedded.ReadFile("rules/" + strings.ReplaceAll(rule, "-", "_") + ".md")
	return string(page)
}

// removed holds the built-in functions that reach outside. The last two follow $refs.
var removed = []string{"http.send", "net.lookup_ip_addr", "opa.runtime", "json.match_schema", "json.verify_schema"}

func capabilities(version ast.RegoVersion) *ast.Capabilities {
	allowed := ast.CapabilitiesForThisVersion(ast.CapabilitiesRegoVersion(version))
	allowed.AllowNet = []string{}
	allowed.Builtins = slices.DeleteFunc(allowed.Builtins, func(b *ast.Builtin) bool { return slices.Contains(removed, b.Name) })
	for _, native := range natives() {
		allowed.Builtins = append(allowed.Builtins, native.Decl)
	}
	return allowed
}

var (
	v1Capabilities = sync.OnceValue(func() *ast.Capabilities { return capabilities(ast.RegoV1) })
	v0Capabilities = sync.OnceValue(func() *ast.Capabilities { return capabilities(ast.RegoV0) })
)

// program is some files together with the helpers.
type program struct {
	modules  map[string]*ast.Module
	texts    map[string][]byte
	store    storage.Store
	compiler *ast.Compiler
}

func compile(files []File) (*program, error) {
	p, err := parse(files, false)
	if err != nil {
		return nil, err
	}
	if p.compiler.Compile(p.modules); p.compiler.Failed() {
		return nil, explain(p.compiler.Errors)
	}
	return p, nil
}

func parse(files []File, tests bool) (*program, error) {
	guardProducts()
	p := &program{modules: map[string]*ast.Module{}, texts: map[string][]byte{}}
	data := map[string]any{}
	for _, file := range slices.Concat(builtInFiles("lib"), files) {
		var err error
		switch name := path.Base(file.Name); {
		case name == "data.json", name == "data.yaml":
			err = addData(data, file)
		case path.Ext(name) == ".rego" && (tests || !strings.HasSuffix(name, "_test.rego")):
			p.texts[file.Name] = file.Content
			p.modules[file.Name], err = parseModule(file)
		}
		if err != nil {
			return nil, err
		}
	}
	p.store = inmem.NewFromObjectWithOpts(data, inmem.OptReturnASTValuesOnRead(true))
	p.compiler = ast.NewCompiler().WithCapabilities(v0Capabilities()).WithEnablePrintStatements(tests)
	return p, nil
}

func addData(data map[string]any, file File) error {
	var values map[string]any
	if err := yaml.Unmarshal(file.Content, &values); err != nil {
		return fmt.Errorf("%s: data for policies is one mapping: %w", file.Name, err)
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if _, taken := data[key]; taken || key == "kdrift" || key == "main" {
			return fmt.Errorf("%s: data.%s is defined elsewhere too", file.Name, key)
		}
		data[key] = values[key]
	}
	return nil
}

// parseModule reads Rego v1, or else v0.
func parseModule(file File) (*ast.Module, error) {
	text := string(bytes.TrimPrefix(file.Content, []byte("\ufeff")))
	options := ast.ParserOptions{RegoVersion: ast.RegoV1, Capabilities: v1Capabilities(), ProcessAnnotation: true}
	module, v1Err := ast.ParseModuleWithOpts(file.Name, text, options)
	if v1Err == nil && !needsV0(module) {
		return module, nil
	}
	options.RegoVersion, options.Capabilities = ast.RegoV0, v0Capabilities()
	older, v0Err := ast.ParseModuleWithOpts(file.Name, text, options)
	switch {
	case v0Err == nil:
		return older, nil
	case v1Err == nil:
		return module, nil
	case firstLine(v0Err) > firstLine(v1Err):
		// The version that read further is the one that the file is written in.
		return nil, explain(v0Err)
	}
	return nil, explain(v1Err)
}

// needsV0 tells a v0 library that happens to parse as v1, which would then not compile.
func needsV0(module *ast.Module) bool {
	options := ast.RegoCheckOptions{NoDuplicateImports: true, NoRootDocumentOverrides: true, NoDeprecatedBuiltins: true}
	return len(ast.CheckRegoV1WithOptions(module, options)) > 0
}

func firstLine(err error) int {
	if all, ok := errors.AsType[ast.Errors](err); ok && len(all) > 0 && all[0].Location != nil {
		return all[0].Location.Row
	}
	return 0
}

// locate returns a place in a module as findings show it.
func (p *program) locate(at *ast.Location) *manifest.Location {
	location := &manifest.Location{File: at.File, Line: at.Row, Column: at.Col, Exact: true}
	if lines := strings.Split(string(p.texts[at.File]), "\n"); at.Row > 0 && at.Row <= len(lines) {
		location.Text = strings.TrimRight(lines[at.Row-1], "\r")
	}
	return location
}

// packages returns the parsed modules by package, each list in the order of its files' names.
func (p *program) packages() map[string][]*ast.Module {
	packages := map[string][]*ast.Module{}
	for _, name := range slices.Sorted(maps.Keys(p.modules)) {
		module := p.modules[name]
		packages[module.Package.Path.String()] = append(packages[module.Package.Path.String()], module)
	}
	return packages
}

// definitions returns the rules of those modules by name.
func definitions(modules []*ast.Module) map[string][]*ast.Rule {
	rules := map[string][]*ast.Rule{}
	for _, module := range modules {
		for _, rule := range module.Rules {
			name := rule.Head.Ref()[0].String()
			rules[name] = append(rules[name], rule)
		}
	}
	return rules
}

func (p *program) prepare(query string, at *ast.Location, strict bool) (*document, error) {
	options := []func(*rego.Rego){
		rego.Query(query), rego.Compiler(p.compiler), rego.Store(p.store), rego.Capabilities(v1Capabilities()),
		rego.StrictBuiltinErrors(strict), rego.StackTraces(strict),
	}
	for _, native := range natives() {
		options = append(options, native.Func)
	}
	prepared, err := rego.New(options...).PrepareForEval(context.Background())
	if err != nil {
		return nil, errorAt(at, "%s cannot be evaluated: it must be a set, and no function", strings.TrimPrefix(query, "data."))
	}
	return &document{query: prepared, at: at}, nil
}
