apiVersion: apps/v1
kind: Deployment
metadata:
  name: widgets
  namespace: apps
spec:
  template:
    spec:
      containers:
        - name: main
          image: example.com/widgets:1.4.0
