apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - name: acme/viewer
    newName: ghcr.io/acme-labs/widget-ui
    newTag: 2.5.0
