apiVersion: v1
kind: ServiceAccount
metadata:
  name: cache
  namespace: apps
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: cache
  namespace: apps
spec:
  template:
    spec:
      serviceAccountName: cache
      containers:
        - name: main
          image: acme/k8s-name-cache:1.0.0
