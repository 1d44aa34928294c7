apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: docker.io/acme/storefornt, newTag: 2.1.0} # want warning ineffective-image-override "name to docker.io/acme/storefront"
