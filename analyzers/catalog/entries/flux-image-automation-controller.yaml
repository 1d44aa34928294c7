version: 1
name: flux-image-automation-controller
product: flux-image-automation-controller
sources:
  - https://github.com/fluxcd/image-automation-controller/blob/v1.2.0/main.go
  - https://github.com/fluxcd/image-automation-controller/blob/v1.2.0/internal/controller/imageupdateautomation_controller.go
images: [fluxcd/image-automation-controller, bitnami*/fluxcd-image-automation-controller]
versions: ">=0.15 <2"
scope:
  - when: {not: {flag: watch-all-namespaces, default: true}}
    namespaces: [{env: RUNTIME_NAMESPACE}]
needs:
  - resources:
      - imageupdateautomations.image.toolkit.fluxcd.io
      - imagepolicies.image.toolkit.fluxcd.io
      - gitrepositories.source.toolkit.fluxcd.io
# No name: each shard derives its own from its label selector.
lock:
  when: {all: [{versions: ">=0.15"}, {flag: enable-leader-election}]}
  type: leases
