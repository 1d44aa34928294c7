apiVersion: v1
kind: ConfigMap
metadata:
  name: schema
  namespace: apps
data:
  goal: 4.1.0
