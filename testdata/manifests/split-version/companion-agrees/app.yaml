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
          image: acme/runner:v3.4.1
          args:
            - --executor-image
            - acme/executor:3.4.1-nonroot
