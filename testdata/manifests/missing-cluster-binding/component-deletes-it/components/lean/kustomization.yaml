apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |
      $patch: delete # want error missing-cluster-binding "Remove the patch that deletes ClusterRoleBinding argo"
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: argo}
