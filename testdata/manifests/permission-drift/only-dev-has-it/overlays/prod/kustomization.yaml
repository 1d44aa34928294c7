resources:
  - ../../base
namespace: apps
