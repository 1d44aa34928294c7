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
          image: acme/runner:3.3.0
          env:
            - name: HELPER_IMAGE
              value: acme/helper:3.3.0 # want warning split-version "acme/helper:3.4.1"
            - name: PROXY_IMAGE
              value: other/proxy:3.3.0
