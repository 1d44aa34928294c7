apiVersion: v1
kind: ConfigMap
metadata: {name: widget, namespace: apps}
data:
  values.yaml: |
    replicas: 2
    accountNamespace: old # want error subject-namespace "will lose"
