version: 1
name: kyverno-background-controller
product: kyverno
sources:
  - https://github.com/kyverno/kyverno/blob/v1.10.7/cmd/background-controller/main.go
  - https://github.com/kyverno/kyverno/blob/v1.19.0/cmd/background-controller/main.go
  - https://github.com/kyverno/kyverno/blob/v1.19.0/pkg/leaderelection/leaderelection.go
images: [kyverno/background-controller]
versions: ">=1.10 <1.20"
needs:
  - resources: [clusterpolicies.kyverno.io, updaterequests.kyverno.io]
lock:
  type: leases
  name: [{value: kyverno-background-controller}]
  namespace: [{env: KYVERNO_NAMESPACE}, {value: kyverno}]
