namespace: platform
resources: [all.yaml]
