version: 1
external: [ClusterRoleBinding/argo]
