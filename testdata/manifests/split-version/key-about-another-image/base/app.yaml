apiVersion: v1
kind: ConfigMap
metadata:
  name: release
  namespace: apps
data:
  version: 1.7.2
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: spawner
  namespace: apps
spec:
  selector:
    matchLabels: {app: spawner}
  template:
    metadata:
      labels: {app: spawner}
    spec:
      containers:
        - name: spawner
          image: python:3.12
          env:
            - name: AGENT_VERSION
              valueFrom:
                configMapKeyRef: {name: release, key: version}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: agent
  namespace: apps
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers:
        - name: agent
          image: acme/agent:1.7.2
---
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
