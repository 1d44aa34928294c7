apiVersion: v1
kind: ConfigMap
metadata:
  name: install
  namespace: apps
data:
  version: 2.0.5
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
  name: widget-viewer
  namespace: team
  ownerReferences:
    - apiVersion: v1
      kind: Namespace
      name: team
      uid: 00000000-0000-4000-8000-000000000000
      controller: true
spec:
  selector:
    matchLabels: {app: widget-viewer}
  template:
    metadata:
      labels: {app: widget-viewer}
    spec:
      containers:
        - name: widget-viewer
          image: acme/viewer:hotfix # want error managed-child "set version in ConfigMap apps/install to hotfix"
