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
              value: {{ .Values.spawned | quote }}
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
          image: acme/agent:{{ .Values.agent.tag }}
