version: 1
name: flux-helm-controller
product: flux-helm-controller
sources:
  - https://github.com/fluxcd/helm-controller/blob/v1.6.0/main.go
  - https://github.com/fluxcd/helm-controller/blob/v1.6.0/internal/controller/helmrelease_manager.go
images: [fluxcd/helm-controller, bitnami*/fluxcd-helm-controller]
versions: ">=0.15 <2"
scope:
  - when: {not: {flag: watch-all-namespaces, default: true}}
    namespaces: [{env: RUNTIME_NAMESPACE}]
needs:
  - resources:
      - helmreleases.helm.toolkit.fluxcd.io
      - helmcharts.source.toolkit.fluxcd.io
# No name: each shard derives its own from its label selector.
lock:
  when: {all: [{versions: ">=0.15"}, {flag: enable-leader-election}]}
  type: leases
