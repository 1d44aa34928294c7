version: 1
name: metallb-controller
product: metallb
sources:
  - https://github.com/metallb/metallb/blob/v0.13.12/controller/main.go
  - https://github.com/metallb/metallb/blob/v0.16.1/controller/main.go
  - https://github.com/metallb/metallb/blob/v0.16.1/internal/k8s/k8s.go
images: [metallb/controller, "bitnami*/metallb-controller"]
versions: ">=0.13.7 <0.17"
# The namespace confines MetalLB's own configuration only.
scope:
  - namespaces: [{flag: namespace}, {env: METALLB_NAMESPACE}, {own: true}]
needs:
  - resources: [ipaddresspools.metallb.io]
  - resources: [services]
    in: cluster
