apiVersion: rbac.authorization.k8s.io/v1 # want warning unlisted-file "apps/shop-widgets"
kind: ClusterRoleBinding
metadata:
  name: widgets
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: widgets
subjects:
  - kind: ServiceAccount
    name: widgets
    namespace: apps
