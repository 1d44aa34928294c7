$patch: delete # want error missing-cluster-binding "Remove the patch"
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: argo
