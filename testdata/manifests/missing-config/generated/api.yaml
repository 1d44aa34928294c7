apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: shop
spec:
  template:
    spec:
      containers:
        - name: api
          image: example.com/api:1.0.0
          env:
            - name: SETTING
              valueFrom:
                configMapKeyRef:
                  name: settings
                  key: log-level
