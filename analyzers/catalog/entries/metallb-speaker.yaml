version: 1
name: metallb-speaker
product: metallb
sources:
  - https://github.com/metallb/metallb/blob/v0.13.12/speaker/main.go
  - https://github.com/metallb/metallb/blob/v0.16.1/speaker/main.go
  - https://github.com/metallb/metallb/blob/v0.16.1/internal/k8s/k8s.go
images: [metallb/speaker, "bitnami*/metallb-speaker"]
versions: ">=0.13.7 <0.17"
# The namespace confines MetalLB's own configuration only.
scope:
  - namespaces: [{flag: namespace}, {env: METALLB_NAMESPACE}, {own: true}]
needs:
  - resources: [ipaddresspools.metallb.io]
  - resources: [services, nodes]
    in: cluster
