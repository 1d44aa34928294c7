apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: acme/ledger, newTag: 2.1.0} # want info ineffective-image-override "changes nothing"
