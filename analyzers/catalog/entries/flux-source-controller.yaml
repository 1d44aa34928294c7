version: 1
name: flux-source-controller
product: flux-source-controller
sources:
  - https://github.com/fluxcd/source-controller/blob/v1.9.0/main.go
  - https://github.com/fluxcd/source-controller/blob/v1.9.0/internal/controller/gitrepository_controller.go
  - https://github.com/fluxcd/source-controller/blob/v1.9.0/internal/controller/helmrepository_controller.go
  - https://github.com/fluxcd/source-controller/blob/v1.9.0/internal/controller/helmchart_controller.go
  - https://github.com/fluxcd/source-controller/blob/v1.9.0/internal/controller/bucket_controller.go
  - https://github.com/fluxcd/source-controller/blob/v1.9.0/internal/controller/ocirepository_controller.go
images: [fluxcd/source-controller, bitnami*/fluxcd-source-controller]
versions: ">=0.20 <2"
scope:
  - when: {not: {flag: watch-all-namespaces, default: true}}
    namespaces: [{env: RUNTIME_NAMESPACE}]
needs:
  - resources:
      - gitrepositories.source.toolkit.fluxcd.io
      - helmrepositories.source.toolkit.fluxcd.io
      - helmcharts.source.toolkit.fluxcd.io
      - buckets.source.toolkit.fluxcd.io
  - resources: [ocirepositories.source.toolkit.fluxcd.io]
    when: {versions: ">=0.26"}
# No name: each shard derives its own from its label selector.
lock:
  when: {all: [{versions: ">=0.20"}, {flag: enable-leader-election}]}
  type: leases
