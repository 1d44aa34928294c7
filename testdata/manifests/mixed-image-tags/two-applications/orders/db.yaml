apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders-db
  namespace: apps
spec:
  selector:
    matchLabels: {app: orders-db}
  template:
    metadata:
      labels: {app: orders-db}
    spec:
      containers:
        - name: orders-db
          image: mysql:8.0.26
