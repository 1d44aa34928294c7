package helm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
)

// defaultKubeVersion is what charts are told where the cluster's version is not stated.
const defaultKubeVersion = "1.36.0"

// variant says how one run of the templates differs from the release.
type variant struct {
	validate bool
	// content replaces files.
	content map[*file][]byte
	// change edits the charts and the final values just before the templates run.
	change func(top *chart.Chart, values any)
}

// output is what the templates gave.
type output struct {
	chart *chart.Chart
	// texts is by template, in Helm's naming: shop/charts/redis/templates/service.yaml.
	texts map[string]string
}

// execute loads the chart afresh, since processing its dependencies changes it.
func (r *Release) execute(v variant) (output, error) {
	buffered := make([]*loader.BufferedFile, len(r.files))
	for i, f := range r.files {
		buffered[i] = &loader.BufferedFile{Name: f.name, Data: f.data}
		if replaced, ok := v.content[f]; ok {
			buffered[i].Data = replaced
		}
	}
	top, err := loader.LoadFiles(buffered)
	if err != nil {
		return output{}, r.explainLoad(err)
	}
	capabilities, err := r.capabilities(top)
	if err != nil {
		return output{}, err
	}
	if err := chartutil.ProcessDependenciesWithMerge(top, r.values); err != nil {
		return output{}, err
	}
	options := chartutil.ReleaseOptions{Name: r.options.Name, Namespace: r.options.Namespace.Value, Revision: 1, IsInstall: true}
	values, err := chartutil.ToRenderValuesWithSchemaValidation(top, r.values, options, capabilities, true)
	if err != nil {
		return output{}, err
	}
	if v.validate && !r.options.SkipSchema {
		if err := r.validate(top, values["Values"]); err != nil {
			return output{}, err
		}
	}
	if v.change != nil {
		v.change(top, values["Values"])
	}
	texts, err := engine.Render(top, values)
	if err != nil {
		return output{}, r.explainRender(top, err)
	}
	return output{top, texts}, nil
}

func (r *Release) capabilities(top *chart.Chart) (*chartutil.Capabilities, error) {
	if top.Metadata.Type == "library" {
		return nil, fmt.Errorf("%s is a library chart, which cannot be installed", top.Name())
	}
	stated := r.kubeVersion
	if stated == "" {
		stated = defaultKubeVersion
	}
	version, err := chartutil.ParseKubeVersion(stated)
	if err != nil {
		return nil, fmt.Errorf("%q is no Kubernetes version: %w", stated, err)
	}
	if wanted := top.Metadata.KubeVersion; wanted != "" && r.kubeVersion != "" && !chartutil.IsCompatibleRange(wanted, version.String()) {
		return nil, fmt.Errorf("the chart requires Kubernetes %s, and the environment has %s", wanted, version)
	}
	capabilities := chartutil.DefaultCapabilities.Copy()
	capabilities.KubeVersion = *version
	capabilities.APIVersions = slices.Concat(capabilities.APIVersions, r.options.APIVersions)
	return capabilities, nil
}

var askedAPI = regexp.MustCompile(`APIVersions\.Has\s+"([^"]+\.[^"]+)"`)

// askedAPIs returns the custom APIs that the templates test for. OpenShift's say what the cluster is, not
// what it has installed.
func (r *Release) askedAPIs() []string {
	var apis []string
	for _, f := range r.files {
		for _, match := range askedAPI.FindAllSubmatch(f.data, -1) {
			api := string(match[1])
			builtIn := strings.Contains(api, ".k8s.io/") && !strings.HasPrefix(api, "gateway.")
			if !builtIn && !strings.Contains(api, "openshift") {
				apis = append(apis, api)
			}
		}
	}
	return apis
}

// explainLoad finds the file that Helm could not read, and the line.
func (r *Release) explainLoad(err error) error {
	for _, f := range r.files {
		if strings.HasSuffix(f.name, chartutil.ValuesfileName) && strings.Contains(err.Error(), chartutil.ValuesfileName) {
			if _, invalid := f.yaml().Root(); invalid != nil {
				return invalid
			}
		}
	}
	return fmt.Errorf("%s: %w", ChartFile, err)
}

// explainRender puts the files' own names in place of Helm's.
func (r *Release) explainRender(top *chart.Chart, err error) error {
	var names []string
	for name, f := range r.templates(top) {
		names = append(names, name+":", f.shown+":")
	}
	return fmt.Errorf("%s", strings.NewReplacer(names...).Replace(err.Error()))
}

// fileOf returns the file that Helm loaded as data. Helm renames files and copies charts, but never their bytes.
func (r *Release) fileOf(data []byte) *file {
	for _, f := range r.files {
		if len(data) > 0 && len(f.data) > 0 && &f.data[0] == &data[0] {
			return f
		}
	}
	return nil
}

// templates returns the files of a chart's templates and its subcharts', by Helm's names for them.
func (r *Release) templates(c *chart.Chart) map[string]*file {
	files := map[string]*file{}
	var add func(*chart.Chart)
	add = func(c *chart.Chart) {
		for _, template := range c.Templates {
			if f := r.fileOf(template.Data); f != nil {
				files[c.ChartFullPath()+"/"+template.Name] = f
			}
		}
		for _, dependency := range c.Dependencies() {
			add(dependency)
		}
	}
	add(c)
	return files
}
