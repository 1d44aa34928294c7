resources:
  - ../../base
namespace: apps
nameSuffix: -prod
