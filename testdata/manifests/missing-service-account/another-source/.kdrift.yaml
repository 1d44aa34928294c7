version: 1
environments:
  prod:
    sources:
      - manifests: accounts
      - manifests: app
