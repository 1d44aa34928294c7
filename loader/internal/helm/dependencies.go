package helm

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"helm.sh/helm/v3/pkg/chartutil"

	"github.com/kdrift/kdrift-lint/internal/yamlfile"
)

// addDependencies adds the dependencies that the chart in dir lacks under charts/. Helm's library would
// render without them, silently.
func (b *bundle) addDependencies(dir, prefix string, files []*file) error {
	var declared, locked []yamlfile.Node
	present := map[string]bool{}
	for _, f := range files {
		name := strings.TrimPrefix(f.name, prefix)
		subchart, _ := path.Match("charts/*/"+ChartFile, name)
		if !subchart && name != ChartFile && name != "requirements.yaml" && name != "Chart.lock" && name != "requirements.lock" {
			continue
		}
		root, err := f.yaml().Root()
		switch {
		case err != nil:
			return err
		case subchart:
			present[root.Get("name").Text()] = true
		case path.Ext(name) == ".lock":
			locked = root.Get("dependencies").Items()
		default:
			declared = append(declared, root.Get("dependencies").Items()...)
		}
	}
	var failures []error
	added := map[string]bool{}
	for _, dependency := range declared {
		name, version := dependency.Get("name").Text(), lockedVersion(dependency, locked)
		if present[name] || added[name+" "+version] {
			continue
		}
		added[name+" "+version] = true
		under := fmt.Sprintf("%scharts/dependency-%d/", prefix, len(added))
		switch repository := dependency.Get("repository").Text(); {
		case strings.HasPrefix(repository, "file://"):
			failures = append(failures, b.add(path.Join(dir, strings.TrimPrefix(repository, "file://")), under))
		case strings.Contains(repository, "://"):
			failures = append(failures, b.add(b.tree.Locate(Remote(repository, name, version)), under))
		default:
			failures = append(failures, fmt.Errorf("%s: the dependency %q is not in charts/, and its repository is no URL: run `helm dependency build`",
				dependency.At(), name))
		}
	}
	return errors.Join(failures...)
}

func lockedVersion(dependency yamlfile.Node, locked []yamlfile.Node) string {
	wanted := dependency.Get("version").Text()
	for _, lock := range locked {
		version := lock.Get("version").Text()
		if lock.Get("name").Text() == dependency.Get("name").Text() && chartutil.IsCompatibleRange(wanted, version) {
			return version
		}
	}
	return wanted
}
