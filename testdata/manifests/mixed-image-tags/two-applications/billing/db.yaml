apiVersion: apps/v1
kind: Deployment
metadata:
  name: billing-db
  namespace: apps
spec:
  selector:
    matchLabels: {app: billing-db}
  template:
    metadata:
      labels: {app: billing-db}
    spec:
      containers:
        - name: billing-db
          image: mysql:8.4.0
