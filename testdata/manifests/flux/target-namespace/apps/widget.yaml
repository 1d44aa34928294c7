apiVersion: v1
kind: ServiceAccount
metadata:
  name: widget
  namespace: apps
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: widget
  namespace: apps
spec:
  template:
    spec:
      serviceAccountName: widget
      containers: [{name: widget, image: "example.org/widget:1.0.0"}]
