version: 1
name: kyverno-cleanup-controller
product: kyverno
sources:
  - https://github.com/kyverno/kyverno/blob/v1.10.7/cmd/cleanup-controller/main.go
  - https://github.com/kyverno/kyverno/blob/v1.19.0/cmd/cleanup-controller/main.go
  - https://github.com/kyverno/kyverno/blob/v1.19.0/pkg/leaderelection/leaderelection.go
images: [kyverno/cleanup-controller]
versions: ">=1.10 <1.20"
needs:
  - resources: [clustercleanuppolicies.kyverno.io]
lock:
  type: leases
  name: [{value: kyverno-cleanup-controller}]
  namespace: [{env: KYVERNO_NAMESPACE}, {value: kyverno}]
