apiVersion: v1
kind: ConfigMap
metadata:
  name: release
  namespace: apps
data:
  version: 1.8.0 # want warning split-version "Move acme/agent to 1.8.0"
