apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: quay.io/acme/storefront, newName: mirror.example.com/storefront} # want warning ineffective-image-override "is not moved to mirror.example.com/storefront"
