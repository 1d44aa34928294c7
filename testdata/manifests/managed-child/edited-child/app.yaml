apiVersion: v1
kind: ConfigMap
metadata:
  name: install
  namespace: apps
data:
  version: 2.0.5 # want error split-version "back to 2.0.5"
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
          image: acme/widget-operator:1.4.0
          env:
            - name: WIDGET_VERSION
              valueFrom:
                configMapKeyRef: {name: install, key: version}
---
apiVersion: v1
kind: Namespace
metadata:
  name: team
  labels: {widgets: "on"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: widget-viewer
  namespace: team
spec:
  selector:
    matchLabels: {app: widget-viewer}
  template:
    metadata:
      labels: {app: widget-viewer}
    spec:
      containers:
        - name: widget-viewer
          image: acme/viewer:2.5.0 # want error managed-child "overwrite it with acme/viewer:2.0.5"
