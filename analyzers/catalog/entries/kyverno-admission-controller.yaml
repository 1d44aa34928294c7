version: 1
name: kyverno-admission-controller
product: kyverno
sources:
  - https://github.com/kyverno/kyverno/blob/v1.10.7/cmd/kyverno/main.go
  - https://github.com/kyverno/kyverno/blob/v1.19.0/cmd/kyverno/main.go
  - https://github.com/kyverno/kyverno/blob/v1.19.0/pkg/leaderelection/leaderelection.go
images: [kyverno/kyverno]
versions: ">=1.10 <1.20"
needs:
  - resources: [clusterpolicies.kyverno.io, policies.kyverno.io]
lock:
  type: leases
  name: [{value: kyverno}]
  namespace: [{env: KYVERNO_NAMESPACE}, {value: kyverno}]
