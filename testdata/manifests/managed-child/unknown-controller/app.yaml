apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
  namespace: apps
  ownerReferences:
    - apiVersion: example.com/v1
      kind: Cache
      name: main
      uid: 00000000-0000-4000-8000-000000000000
      controller: true # want warning managed-child "Make the change in Cache main"
spec:
  selector:
    matchLabels: {app: cache}
  template:
    metadata:
      labels: {app: cache}
    spec:
      containers:
        - name: cache
          image: acme/cache:7.0.0
