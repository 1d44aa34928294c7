apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  namespace: apps
spec:
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: proxy
          image: other/auth-proxy:v0.8.0
        - name: manager
          image: acme/orders:1.0.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: billing
  namespace: apps
spec:
  selector:
    matchLabels: {app: billing}
  template:
    metadata:
      labels: {app: billing}
    spec:
      containers:
        - name: proxy
          image: other/auth-proxy:v0.13.1
        - name: manager
          image: acme/billing:1.0.0
