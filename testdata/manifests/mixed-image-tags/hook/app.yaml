apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: apps
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: acme/shop:2.1.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: check
  namespace: apps
  annotations: {helm.sh/hook: test}
spec:
  selector:
    matchLabels: {app: check}
  template:
    metadata:
      labels: {app: check}
    spec:
      containers:
        - name: check
          image: acme/shop:2.0.0
