apiVersion: v2
name: platform
version: 0.1.0
appVersion: 9.0.0
dependencies:
  - {name: shop, version: 0.1.0}
