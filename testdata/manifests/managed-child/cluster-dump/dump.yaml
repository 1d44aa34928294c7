apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: cache
      namespace: apps
      uid: 00000000-0000-4000-8000-000000000001
      resourceVersion: "812"
      creationTimestamp: "2026-01-05T10:00:00Z"
      ownerReferences:
        - apiVersion: example.com/v1
          kind: Cache
          name: main
          uid: 00000000-0000-4000-8000-000000000000
          controller: true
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
    status:
      replicas: 1
