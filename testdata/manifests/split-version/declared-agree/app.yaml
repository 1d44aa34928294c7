apiVersion: v1
kind: ConfigMap
metadata:
  name: schema
  namespace: apps
data:
  target: v4.1.0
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
          image: acme/shop-api:4.1.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
  namespace: apps
spec:
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      containers:
        - name: cache
          image: acme/cache:7.0.0
