apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: acme/storefront, newTag: 2.1.0} # want warning ineffective-image-override "web stays at 2.0.0"
