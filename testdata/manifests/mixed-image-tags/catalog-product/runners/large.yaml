apiVersion: apps/v1
kind: Deployment
metadata:
  name: large
  namespace: apps
spec:
  selector:
    matchLabels: {app: large}
  template:
    metadata:
      labels: {app: large}
    spec:
      containers:
        - name: large
          image: mirror.example.com/acme/runner:1.4.0
