$patch: delete # want warning dangling-role-ref "Remove the patch that deletes Role reader"
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
  namespace: apps
