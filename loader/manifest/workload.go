package manifest

// Workload is an object with a pod template, or a bare Pod.
type Workload struct {
	*Object
	// Pod is the pod's spec, and PodMetadata its metadata.
	Pod, PodMetadata Field
	// Account is the name of the service account, "default" where none is named.
	Account string
	// AccountField is where the account is named, or would be.
	AccountField Field
	// Containers holds the containers, and then the init containers.
	Containers []Container
}

// Container is one container of a workload.
type Container struct {
	Field
	Name  string
	Image string
	Init  bool
}

var podTemplates = []Path{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}}

// Workload returns the object as a workload, or nil if it runs no pods.
func (o *Object) Workload() *Workload {
	template, found := o.Get(), o.Is(GroupKind{Kind: "Pod"})
	for i := 0; !found && i < len(podTemplates); i++ {
		template = o.Get(podTemplates[i]...)
		found = template.Get("spec", "containers").IsList()
	}
	if !found {
		return nil
	}
	pod := template.Get("spec")
	w := &Workload{Object: o, Pod: pod, PodMetadata: template.Get("metadata"), AccountField: pod.Get("serviceAccountName")}
	if older := pod.Get("serviceAccount"); w.AccountField.Text() == "" && older.Text() != "" {
		w.AccountField = older
	}
	if w.Account = w.AccountField.Text(); w.Account == "" {
		w.Account = "default"
	}
	for _, list := range []string{"containers", "initContainers"} {
		for _, c := range pod.Get(list).Items() {
			w.Containers = append(w.Containers, Container{
				Field: c, Name: c.Get("name").Text(), Image: c.Get("image").Text(), Init: list == "initContainers",
			})
		}
	}
	return w
}
