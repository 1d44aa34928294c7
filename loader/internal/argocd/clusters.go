package argocd

import (
	"cmp"
	"encoding/base64"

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
	// What is not base64 is encrypted.
	decoded, _ := base64.StdEncoding.DecodeString(secret.Get("data", key).Text())
	value := cmp.Or(secret.Get("stringData", key).Text(), string(decoded))
	if !manifest.Known(value) || secret.Get("sops").Exists() && !secret.Get("stringData", key).Exists() {
		return "https://" + secret.Name + "." + manifest.Unknown
	}
	return value
}
