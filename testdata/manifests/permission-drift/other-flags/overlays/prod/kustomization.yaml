resources:
  - ../../base
namespace: apps
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/args, value: [--standalone]}
