apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [app.yaml]
images:
  - {name: acme/storefront, newTag: 2.1.0}
