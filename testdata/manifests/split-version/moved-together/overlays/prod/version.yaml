apiVersion: v1
kind: ConfigMap
metadata:
  name: install
  namespace: apps
data:
  appVersion: 2.5.0
