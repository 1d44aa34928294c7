version: 1
name: flux-image-reflector-controller
product: flux-image-reflector-controller
sources:
  - https://github.com/fluxcd/image-reflector-controller/blob/v1.2.0/main.go
  - https://github.com/fluxcd/image-reflector-controller/blob/v1.2.0/internal/controller/imagerepository_controller.go
  - https://github.com/fluxcd/image-reflector-controller/blob/v1.2.0/internal/controller/imagepolicy_controller.go
images: [fluxcd/image-reflector-controller, bitnami*/fluxcd-image-reflector-controller]
versions: ">=0.15 <2"
scope:
  - when: {not: {flag: watch-all-namespaces, default: true}}
    namespaces: [{env: RUNTIME_NAMESPACE}]
needs:
  - resources:
      - imagerepositories.image.toolkit.fluxcd.io
      - imagepolicies.image.toolkit.fluxcd.io
# No name: each shard derives its own from its label selector.
lock:
  when: {all: [{versions: ">=0.15"}, {flag: enable-leader-election}]}
  type: leases
