apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: acme/storefront, newTag: 2.0.0} # want info ineffective-image-override "changes nothing"
