package flux

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/helm"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/render"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

func (c *Cluster) planRelease(s *step) {
	spec := s.applier.Get("spec")
	install := spec.Get("install")
	release := &job.Release{
		Name: releaseName(s.applier), Namespace: render.Setting(spec.Get("targetNamespace")), InCluster: true,
		SkipCRDs:   install.Get("skipCRDs").True() || install.Get("crds").Text() == "Skip",
		SkipHooks:  install.Get("disableHooks").True() && spec.Get("upgrade", "disableHooks").True(),
		SkipSchema: install.Get("disableSchemaValidation").True(),
	}
	if release.Namespace.Value == "" && namespaceOf(s.applier) != "" {
		release.Namespace = job.Setting{Value: namespaceOf(s.applier), At: render.Ref(s.applier.Get("metadata", "namespace"))}
	}
	s.plan.Spec.Type, s.plan.Spec.Release = manifest.Helm, release
	c.planChart(s)
	c.readValues(s, release)
	for _, renderer := range spec.Get("postRenderers").Items() {
		if edits := patchEdits(renderer.Get("kustomize")); len(edits) > 0 {
			release.PostRenderers = append(release.PostRenderers, job.Overlay{Edits: edits})
		}
	}
	if edits := metadataEdits(spec); len(edits) > 0 {
		release.PostRenderers = append(release.PostRenderers, job.Overlay{Edits: edits})
	}
}

// releaseName gives the name as helm-controller does, shortened with a hash where Helm would refuse it.
func releaseName(release *manifest.Object) string {
	const longest, kept = 53, 40
	name := release.Name
	if target := release.Get("spec", "targetNamespace").Text(); target != "" {
		name = target + "-" + name
	}
	if name = cmp.Or(release.Get("spec", "releaseName").Text(), name); len(name) > longest {
		return fmt.Sprintf("%s-%x", name[:kept], sha256.Sum256([]byte(name)))[:longest]
	}
	return name
}

func (c *Cluster) planChart(s *step) {
	template := s.applier.Get("spec", "chart", "spec")
	if chartRef := s.applier.Get("spec", "chartRef"); chartRef.Exists() {
		ref := referenceIn(chartRef)
		if ref.kind == "ExternalArtifact" {
			s.plan.Spec.Path = c.locateChartArtifact(s, ref)
			return
		}
		source := c.source(s, ref)
		if source == nil {
			return
		}
		if ref.kind == "OCIRepository" {
			s.plan.Spec.Path = c.Renderer.Tree.Locate(ociRemote(source))
			return
		}
		template = source.Get("spec")
	}
	ref, chart := referenceIn(template.Get("sourceRef")), template.Get("chart").Text()
	files := template.Get("valuesFiles").Texts()
	if older := template.Get("valuesFile").Text(); older != "" {
		files = slices.Insert(files, 0, older)
	}
	for _, name := range files {
		layer := job.Values{ChartFile: name, Optional: template.Get("ignoreMissingValuesFiles").True()}
		if ref.kind != "HelmRepository" {
			layer.ChartFile, layer.File = "", c.locate(&step{applier: s.applier}, ref, name)
		}
		s.plan.Spec.Release.Values = append(s.plan.Spec.Release.Values, layer)
	}
	if ref.kind != "HelmRepository" {
		s.plan.Spec.Path = c.locate(s, ref, chart)
	} else if repository := c.source(s, ref); repository != nil {
		version := template.Get("version").Text()
		s.plan.Spec.Path = c.Renderer.Tree.Locate(helm.Remote(repository.Get("spec", "url").Text(), chart, version))
	}
}

// locateChartArtifact finds the chart in an artifact, which holds it at its top or in its one directory.
func (c *Cluster) locateChartArtifact(s *step, ref reference) string {
	for _, generator := range c.generators {
		for _, artifact := range generator.Get("spec", "artifacts").Items() {
			if artifact.Get("name").Text() == ref.name {
				first := artifact.Get("copy", "0")
				within := strings.TrimPrefix(first.Get("to").Text(), "@artifact")
				if from := first.Get("from").Text(); !strings.ContainsAny(from, "*?[{") {
					within += "/" + path.Base(from)
				}
				return c.locate(s, ref, within)
			}
		}
	}
	return c.locate(s, ref, "")
}

// readValues orders the layers as helm-controller does: valuesFrom, then values, and a targetPath over both.
func (c *Cluster) readValues(s *step, release *job.Release) {
	var inline []job.Values
	if values := s.applier.Get("spec", "values"); values.IsMap() {
		inline = []job.Values{{Inline: render.Inline(values)}}
	}
	for _, from := range s.applier.Get("spec", "valuesFrom").Items() {
		kind, name := from.Get("kind").Text(), from.Get("name").Text()
		value, found := job.Setting{}, false
		holder := c.find(kind, namespaceOf(s.applier), name)
		if holder != nil {
			value, found = entryOf(holder, cmp.Or(from.Get("valuesKey").Text(), "values.yaml"))
		} else {
			s.lacks++
		}
		if !found && from.Get("optional").True() && holder != nil {
			continue
		}
		if !found {
			value = job.Setting{Value: manifest.Unknown, At: render.Ref(from.Get("name"))}
		}
		switch target := from.Get("targetPath").Text(); {
		case target != "":
			// Once a path is set, the inline values lie beneath it. Flux merges them again at the end, and what
			// shows of that is only the keys that later layers changed.
			release.Values, inline = append(append(release.Values, inline...), assignment(target, value)), nil
		case value.Value == manifest.Unknown:
			s.plan.Partial = fmt.Sprintf("the values in %s %s are not known", kind, name)
		default:
			release.Values = append(release.Values, job.Values{Inline: &job.Inline{Content: value.Value, At: value.At}})
		}
	}
	release.Values = append(release.Values, inline...)
}

func assignment(target string, value job.Setting) job.Values {
	quoted := len(value.Value) > 1 && strings.ContainsRune(`'"`, rune(value.Value[0])) && value.Value[0] == value.Value[len(value.Value)-1]
	if quoted {
		value.Value = strings.Trim(value.Value, `'"`)
	}
	value.Value = target + "=" + value.Value
	return job.Values{Set: &value, AsString: quoted}
}
