package config

import "github.com/kdrift/kdrift-lint/loader/manifest"

// The types here are the format of .kdrift.yaml. The reader and the JSON Schema are both derived from them:
// key names a field, doc describes it, enum lists its values, and need marks it as required.

type file struct {
	Version        int                    `key:"version" enum:"1" doc:"The version of this format."`
	Environments   map[string]environment `key:"environments" doc:"Environments by name. One with no sources describes an environment that is found."`
	Sources        map[string]text        `key:"sources" doc:"Remote URLs that are here already, each with its directory."`
	Exclude        []text                 `key:"exclude" doc:"Paths that are not checked. ** matches any depth."`
	Limits         limits                 `key:"limits" doc:"What one source may cost."`
	KubeVersion    text                   `key:"kubeVersion" doc:"The Kubernetes version of environments that state none."`
	LoadRestrictor text                   `key:"loadRestrictor" doc:"LoadRestrictionsNone lets kustomizations read files outside their directories, as kustomize's flag does."`
	VendorDir      string                 `key:"vendorDir" doc:"A directory for the vendor store, to commit it. By default it is in the user's cache."`
	Declarations   declarations           `key:",inline"`
	Controllers    []text                 `key:"controllers" doc:"Files and directories of catalog entries."`
	Policies       []text                 `key:"policies" doc:"Files and directories of Rego policies."`
	Rules          map[string]level       `key:"rules" doc:"Severities by rule."`
	Ignore         []ignore               `key:"ignore" doc:"Findings that are accepted."`
}

// text is a string that remembers its line.
type text struct {
	Value string
	At    manifest.Location
}

type level text

type declarations struct {
	External []text         `key:"external" doc:"Objects made outside this repository: KIND/NAMESPACE/NAME or KIND/NAME, with * wildcards."`
	Require  []requirement  `key:"require" doc:"RBAC smoke checks. A no is an error."`
	Versions []versionGroup `key:"versions" doc:"Values that must agree."`
}

type environment struct {
	KubeVersion  text         `key:"kubeVersion" doc:"The cluster's Kubernetes version."`
	Sources      []source     `key:"sources" doc:"What goes to the cluster."`
	Cluster      *cluster     `key:"cluster" doc:"The cluster as Argo CD knows it."`
	Declarations declarations `key:",inline"`
}

type cluster struct {
	Name        string            `key:"name" doc:"Its name in Argo CD. By default, the environment's."`
	Server      string            `key:"server" doc:"Its API server's URL."`
	Labels      map[string]string `key:"labels" doc:"What a clusters generator selects it by."`
	Annotations map[string]string `key:"annotations" doc:"What a clusters generator passes to templates."`
}

type source struct {
	At          manifest.Location
	Kustomize   string   `key:"kustomize" doc:"A directory with a kustomization."`
	Helm        string   `key:"helm" doc:"A chart's directory or archive."`
	Manifests   string   `key:"manifests" doc:"A file or a directory of plain manifests."`
	Flux        string   `key:"flux" doc:"The path of the root Flux Kustomizations."`
	ArgoCD      string   `key:"argocd" doc:"The path of the root Applications and ApplicationSets."`
	Namespace   text     `key:"namespace" doc:"Where objects with no namespace land, and a chart's release namespace."`
	Release     string   `key:"release" doc:"A chart's release name."`
	Values      []string `key:"values" doc:"A chart's values files, lowest precedence first."`
	Set         []string `key:"set" doc:"Assignments as for helm's --set."`
	APIVersions []string `key:"apiVersions" doc:"APIs that a chart is told the cluster has."`
}

type limits struct {
	ChartSeconds     int `key:"chartSeconds" doc:"The time to render a chart or expand an ApplicationSet. By default 20."`
	KustomizeSeconds int `key:"kustomizeSeconds" doc:"The time to build a kustomization or read manifests. By default 300."`
	PolicySeconds    int `key:"policySeconds" doc:"The time for your policies in one environment. By default 30."`
	MemoryMiB        int `key:"memoryMiB" doc:"The memory of one render, by default 1024, and of your policies, by default 512."`
	FileMiB          int `key:"fileMiB" doc:"The size of a file, and of a chart archive once unpacked. By default 128."`
}

type requirement struct {
	As  text   `key:"as" need:"true" doc:"A service account: NAMESPACE/NAME."`
	Can []text `key:"can" need:"true" doc:"Arguments of can-i, with commas between several verbs or resources."`
}

type versionGroup struct {
	At     manifest.Location
	Name   string   `key:"name" need:"true" doc:"What findings call the group."`
	Values []text   `key:"values" doc:"Fields: KIND/NAMESPACE/NAME:PATH."`
	Images []string `key:"images" doc:"Image repositories, with * wildcards."`
}

type ignore struct {
	At          manifest.Location
	Rule        text   `key:"rule" need:"true" doc:"The rule."`
	Object      text   `key:"object" doc:"KIND/NAMESPACE/NAME or KIND/NAME, with * wildcards. By default, any."`
	Environment string `key:"environment" doc:"An environment, with * wildcards. By default, any."`
	Reason      string `key:"reason" need:"true" doc:"Why the finding is accepted."`
	Until       text   `key:"until" doc:"The last day on which it is: YYYY-MM-DD."`
}

// levels holds what rules: may set a rule to.
var levels = []string{"error", "warning", "info", "off"}
