apiVersion: v1
kind: ConfigMap
metadata:
  name: install
  namespace: apps
data:
  appVersion: 1.8.5 # want error split-version "back to 1.8.5"
