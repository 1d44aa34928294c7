namePrefix: prod-
resources:
  - ../base
patches:
  - path: delete.yaml
