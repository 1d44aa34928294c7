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
      initContainers:
        - name: migrate
          image: docker.io/acme/shop:2.0.0 # want warning mixed-image-tags "Move it to 2.1.0"
