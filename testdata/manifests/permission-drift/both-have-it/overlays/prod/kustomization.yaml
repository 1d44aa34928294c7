resources:
  - ../../base
  - rbac.yaml
namespace: apps
