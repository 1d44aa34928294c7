package policies_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/kdrift/kdrift-lint/policies"
)

// tenant repeats its names in every namespace, which is the worst case for a search by name.
const tenant = `{"apiVersion": "apps/v1", "kind": "Deployment",
 "metadata": {"name": "api", "namespace": "NS", "labels": {"app.kubernetes.io/version": "1.0.0"}},
 "spec": {"template": {"spec": {"containers": [{"name": "api", "image": "example.com/api:1.0.0",
  "env": [{"name": "MODE", "valueFrom": {"configMapKeyRef": {"name": "api", "key": "mode"}}}]}]}}}}
---
{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "api", "namespace": "NS"}, "data": {"mode": "a"}}
---
{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "api", "namespace": "NS"}}
---
{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "api", "namespace": "NS"}}`

func BenchmarkRun(b *testing.B) {
	engine, err := policies.New(nil)
	if err != nil {
		b.Fatal(err)
	}
	for _, objects := range []int{4000, 40000} {
		b.Run(fmt.Sprint(objects, " objects"), func(b *testing.B) {
			tenants := make([]string, objects/4)
			for i := range tenants {
				tenants[i] = strings.ReplaceAll(tenant, "NS", "tenant-"+strconv.Itoa(i))
			}
			pass := passOf(sourceOf(b, strings.Join(tenants, "\n---\n")))
			for b.Loop() {
				if findings, err := engine.Run(b.Context(), pass); err != nil || len(findings) > 0 {
					b.Fatal(findings, err)
				}
			}
		})
	}
}
