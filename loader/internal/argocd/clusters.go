package argocd

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/kdrift/kdrift-lint/internal/yamlfile"
	"github.com/kdrift/kdrift-lint/loader/internal/job"
	"github.com/kdrift/kdrift-lint/loader/internal/plain"
	"github.com/kdrift/kdrift-lint/loader/manifest"
)

// SecretTypeLabel marks the Secrets that register a cluster or a repository.
const SecretTypeLabel = "argocd.argoproj.io/secret-type" //nolint:gosec // The name of a label.

// ClustersIn returns the clusters that the Secrets in a file register.
func ClustersIn(file *yamlfile.File) []job.Cluster {
	var clusters []job.Cluster
	for _, document := range file.Documents() {
		// A file that does not parse says so when it is rendered.
		items, _ := plain.Items(document, job.ForRules)
		for _, item := range items {
			secret := item.Parse()
			name, server := secretValue(secret, "name"), secretValue(secret, "server")
			if !manifest.Known(name) {
				name = secret.Name
			}
			if !manifest.Known(server) {
				server = "https://" + secret.Name + "." + manifest.Unknown
			}
			if secret.Is(manifest.Secret) && secret.Label(SecretTypeLabel) == "cluster" && server != "" {
				clusters = append(clusters, job.Cluster{
					Name: cmp.Or(name, secret.Name), Server: server,
					Labels: secret.Get("metadata", "labels").TextMap(), Annotations: secret.Get("metadata", "annotations").TextMap(),
				})
			}
		}
	}
	return clusters
}

func secretValue(secret *manifest.Object, key string) string {
	decoded, err := base64.StdEncoding.DecodeString(secret.Get("data", key).Text())
	if err != nil {
		decoded = []byte(manifest.Unknown) // What is not base64 is encrypted.
	}
	return cmp.Or(secret.Get("stringData", key).Text(), string(decoded))
}

// IsLocal reports whether a server is the cluster that Argo CD runs in.
func IsLocal(server string) bool { return strings.HasPrefix(server, "https://kubernetes.default") }

// destination returns the name of the cluster, or its server's host where it has no known name. The cluster that
// Argo CD runs in is InCluster under any name.
func (in Installation) destination(destination manifest.Field) string {
	name, server := destination.Get("name").Text(), strings.TrimSuffix(destination.Get("server").Text(), "/")
	for _, cluster := range in.Clusters {
		if server != "" && server == strings.TrimSuffix(cluster.Server, "/") || server == "" && name == cluster.Name {
			name, server = cluster.Name, cluster.Server
			break
		}
	}
	if IsLocal(server) {
		return InCluster
	}
	_, host, _ := strings.Cut(server, "://")
	return cmp.Or(name, host, InCluster)
}
