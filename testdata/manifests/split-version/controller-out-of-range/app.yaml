apiVersion: v1
kind: ConfigMap
metadata:
  name: install
  namespace: apps
data:
  version: 2.0.5 # want warning split-version "child widget-viewer back"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: widget-operator
  namespace: apps
spec:
  selector:
    matchLabels: {app: widget-operator}
  template:
    metadata:
      labels: {app: widget-operator}
    spec:
      containers:
        - name: widget-operator
          image: acme/widget-operator:3.0.0
          env:
            - name: WIDGET_VERSION
              valueFrom:
                configMapKeyRef: {name: install, key: version}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: viewer
  namespace: apps
spec:
  selector:
    matchLabels: {app: viewer}
  template:
    metadata:
      labels: {app: viewer}
    spec:
      containers:
        - name: viewer
          image: acme/viewer:2.5.0
