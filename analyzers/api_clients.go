package analyzers

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// signOfClient looks for what makes an API client of a workload whose own account can watch nothing at all.
func (a *audit) signOfClient(account *account, workload *manifest.Workload) *watchSign {
	for _, binding := range account.bindings {
		if forLocks(binding) && binding.Role != nil && !binding.Role.BuiltIn() {
			return marked("it has a role for leader election, as a controller does", nameMark(binding.Object, "binds it"))
		}
	}
	if len(workload.Containers) == 0 {
		return nil
	}
	// Whoever gave it other rights has said what it needs, unless it is a controller.
	if sign := namedLikeController(workload); sign != nil || len(account.namingSubjects()) > 0 {
		return sign
	}
	for _, field := range append(workload.Containers[0].Get("args").Items(), mountedConfig(a.Env, workload)...) {
		if inCluster().MatchString(field.Text()) {
			return marked("it is configured to use the Kubernetes API", Mark{Field: field, Label: "this points it at the cluster"})
		}
	}
	return cmp.Or(nodeAgent(workload), namedForKubernetes(workload))
}

func marked(text string, mark Mark) *watchSign { return &watchSign{text: text, marks: []Mark{mark}} }

func namedLikeController(workload *manifest.Workload) *watchSign {
	main := workload.Containers[0]
	for _, word := range programWords(main) {
		if word == "operator" || word == "controller" || word == "provisioner" {
			return marked("it is named like a controller", Mark{Field: main.Get("image"), Label: "this is named " + word})
		}
	}
	// Databases and brokers have controllers of their own, and run them as StatefulSets.
	if workload.Kind == "Deployment" && (strings.HasSuffix(workload.Name, "-controller") || strings.HasSuffix(workload.Name, "-operator")) {
		return &watchSign{text: "it is named like a controller"}
	}
	return nil
}

// namedForKubernetes recognises a program that is about the cluster itself. DaemonSets of such names often
// work on their node alone.
func namedForKubernetes(workload *manifest.Workload) *watchSign {
	main := workload.Containers[0]
	for _, word := range programWords(main) {
		if workload.Kind == "Deployment" && slices.Contains([]string{"kube", "k8s", "kubernetes", "scaler", "autoscaler"}, word) {
			return marked("it is named like a client of Kubernetes", Mark{Field: main.Get("image"), Label: "this is named " + word})
		}
	}
	return nil
}

func programWords(container manifest.Container) []string {
	return nameWords(path.Base(manifest.ParseImage(container.Image).Repository))
}

// inCluster matches the ways in which a configuration points a program at its own cluster's API.
var inCluster = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`https://kubernetes\.default\b|kubernetes_sd_configs|@type kubernetes_metadata|(?i)\[filter\]\s+name +kubernetes\b|- name: kubernetes\s+match:|\bin[-_]?cluster(: *true|=true)`)
})

// nodeAgent recognises a DaemonSet that is told its node, in order to look up that node or its pods. A
// plugin of the kubelet is told it too, and talks to the kubelet alone; a projected token is for another server.
func nodeAgent(workload *manifest.Workload) *watchSign {
	plugin := slices.ContainsFunc(workload.Pod.Get("volumes").Items(), func(volume manifest.Field) bool {
		return strings.Contains(volume.Get("hostPath", "path").Text(), "plugins")
	})
	if workload.Kind != "DaemonSet" || plugin || projectsToken(workload) {
		return nil
	}
	for _, variable := range workload.Containers[0].Get("env").Items() {
		if field := variable.Get("valueFrom", "fieldRef", "fieldPath"); field.Text() == "spec.nodeName" {
			return marked("it is told its node, as agents that watch their node's pods are", Mark{Field: field, Label: "this is the node's name"})
		}
	}
	return nil
}
