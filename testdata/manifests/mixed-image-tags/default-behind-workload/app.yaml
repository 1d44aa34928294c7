apiVersion: v1
kind: ConfigMap
metadata:
  name: form
  namespace: apps
data:
  workerImage: acme/shop:2.0.0 # want warning mixed-image-tags "but 2.1.0 in web"
---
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
  name: queue
  namespace: apps
spec:
  selector:
    matchLabels: {app: queue}
  template:
    metadata:
      labels: {app: queue}
    spec:
      containers:
        - name: queue
          image: acme/queue:1.0.0
          envFrom:
            - configMapRef: {name: form}
