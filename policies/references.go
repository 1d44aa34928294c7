package policies

import "github.com/kdrift/kdrift-lint/loader/manifest"

// reference is a pod's use of a ConfigMap or Secret, or of one key of it.
type reference struct {
	kind      string
	name, key manifest.Field
	optional  bool
}

// describeReferences lists each workload's ConfigMaps and Secrets, each with all its uses.
func (v *view) describeReferences() []any {
	all := []any{}
	for _, workload := range v.pass.Env.Workloads {
		targets := map[[2]string]fields{}
		for _, r := range references(workload) {
			target := [2]string{r.kind, r.name.Text()}
			if targets[target] == nil {
				targets[target] = fields{"object": v.id(workload.Object), "kind": r.kind, "namespace": workload.Namespace, "name": r.name.Text()}
				all = append(all, targets[target])
			}
			use := fields{"path": steps(r.name), "optional": r.optional}
			if r.key.Text() != "" {
				use["key"], use["key_path"] = r.key.Text(), steps(r.key)
			}
			uses, _ := targets[target]["uses"].([]any)
			targets[target]["uses"] = append(uses, use)
		}
	}
	return all
}

func references(workload *manifest.Workload) []reference {
	var all []reference
	add := func(kind string, holder manifest.Field, nameKey string) {
		if !holder.Exists() || holder.Get(nameKey).Text() == "" {
			return
		}
		r := reference{kind: kind, name: holder.Get(nameKey), key: holder.Get("key"), optional: holder.Get("optional").True()}
		items := holder.Get("items").Items()
		if len(items) == 0 {
			all = append(all, r)
		}
		for _, item := range items {
			r.key = item.Get("key")
			all = append(all, r)
		}
	}
	for _, container := range workload.Containers {
		for _, variable := range container.Get("env").Items() {
			if from := variable.Get("valueFrom"); from.Exists() {
				add("ConfigMap", from.Get("configMapKeyRef"), "name")
				add("Secret", from.Get("secretKeyRef"), "name")
			}
		}
		for _, from := range container.Get("envFrom").Items() {
			add("ConfigMap", from.Get("configMapRef"), "name")
			add("Secret", from.Get("secretRef"), "name")
		}
	}
	for _, volume := range mountedVolumes(workload) {
		add("ConfigMap", volume.Get("configMap"), "name")
		add("Secret", volume.Get("secret"), "secretName")
		for _, projected := range volume.Get("projected", "sources").Items() {
			add("ConfigMap", projected.Get("configMap"), "name")
			add("Secret", projected.Get("secret"), "name")
		}
	}
	return all
}

// mountedVolumes leaves out the volumes that no container mounts: the kubelet does not set those up.
func mountedVolumes(workload *manifest.Workload) []manifest.Field {
	mounted := map[string]bool{}
	for _, container := range workload.Containers {
		for _, mount := range container.Get("volumeMounts").Items() {
			mounted[mount.Get("name").Text()] = true
		}
	}
	var volumes []manifest.Field
	for _, volume := range workload.Pod.Get("volumes").Items() {
		if mounted[volume.Get("name").Text()] {
			volumes = append(volumes, volume)
		}
	}
	return volumes
}
