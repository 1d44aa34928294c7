resources: [all.yaml]
