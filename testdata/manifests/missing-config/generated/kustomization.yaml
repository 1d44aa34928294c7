namespace: shop
resources: [api.yaml]
configMapGenerator:
  - name: settings
    literals: [log-level=info]
