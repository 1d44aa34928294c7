apiVersion: apps/v1
kind: Deployment
metadata:
  name: small
  namespace: apps
spec:
  selector:
    matchLabels: {app: small}
  template:
    metadata:
      labels: {app: small}
    spec:
      containers:
        - name: small
          image: acme/runner:1.2.0 # want warning mixed-image-tags "1.4.0 in large"
