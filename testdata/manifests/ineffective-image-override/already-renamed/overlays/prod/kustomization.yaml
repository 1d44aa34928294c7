apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: acme/shop, newTag: 2.1.0} # want warning ineffective-image-override "already renamed to mirror.example.com/team/storefront"
