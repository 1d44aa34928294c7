apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: flux-system}
data:
  HOME_NAMESPACE: old # want error subject-namespace "will lose"
