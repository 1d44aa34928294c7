apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: docker.io/acme/storefront, newTag: 2.1.0}
