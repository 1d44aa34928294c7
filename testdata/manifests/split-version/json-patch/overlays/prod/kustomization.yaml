apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
patches:
  - target: {kind: Deployment, name: ui}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/image
        value: ghcr.io/kubeflow/kfp-frontend:2.5.0
