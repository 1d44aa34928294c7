apiVersion: apps/v1
kind: Deployment
metadata:
  name: runner
  namespace: apps
spec:
  selector:
    matchLabels: {app: runner}
  template:
    metadata:
      labels: {app: runner}
    spec:
      containers:
        - name: runner
          image: acme/runner:1.4.0
