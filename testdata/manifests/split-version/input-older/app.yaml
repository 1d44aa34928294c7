apiVersion: v1
kind: ConfigMap
metadata:
  name: install
  namespace: apps
data:
  version: 2.0.5 # want error split-version "child widget-viewer back to 2.0.5"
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
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
  namespace: reports
spec:
  selector:
    matchLabels: {app: reports}
  template:
    metadata:
      labels: {app: reports}
    spec:
      containers:
        - name: reports
          image: mirror.example.com/acme/viewer:v2.5.0-alpine
