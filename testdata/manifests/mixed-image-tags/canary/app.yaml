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
          image: acme/shop:2.0.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-canary
  namespace: apps
spec:
  selector:
    matchLabels: {app: web-canary}
  template:
    metadata:
      labels: {app: web-canary}
    spec:
      containers:
        - name: web-canary
          image: acme/shop:2.1.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: apps
spec:
  selector:
    matchLabels: {app: api, version: a}
  template:
    metadata:
      labels: {app: api, version: a}
    spec:
      containers:
        - name: api
          image: acme/api:1.0.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api-b
  namespace: apps
spec:
  selector:
    matchLabels: {app: api-b, version: b}
  template:
    metadata:
      labels: {app: api-b, version: b}
    spec:
      containers:
        - name: api-b
          image: acme/api:1.1.0
