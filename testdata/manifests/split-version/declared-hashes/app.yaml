apiVersion: v1
kind: ConfigMap
metadata:
  name: schema
  namespace: apps
data:
  target: 9f3c2ab # want warning split-version "cannot be compared"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: apps
spec:
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: api
          image: acme/shop-api:b41d07e
