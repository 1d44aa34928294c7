apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  namespace: apps
spec:
  selector:
    matchLabels: {app: shop}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - name: shop
          image: acme/shop:1.7.2
          env:
            - name: APP_VERSION
              value: 1.7.2
