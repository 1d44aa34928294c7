apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: acme/storefront, newTag: 2.1.0} # want info ineffective-image-override "changes nothing"
  - {name: docker.io/acme/storefront, newTag: 2.1.0}
