apiVersion: v1
kind: ServiceAccount
metadata:
  name: widgets
  namespace: apps
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: widgets
  namespace: apps
rules:
  - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding # want warning ineffective-role-binding "tokenreviews"
metadata:
  name: widgets
  namespace: apps
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: widgets
subjects:
  - kind: ServiceAccount
    name: widgets
    namespace: apps
