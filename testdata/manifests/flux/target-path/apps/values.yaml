apiVersion: v1
kind: ConfigMap
metadata: {name: widget, namespace: apps}
data:
  home: old # want error subject-namespace "will lose"
