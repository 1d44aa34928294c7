apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
images:
  - {name: gcr.io/ml-pipeline/frontend, newTag: 2.5.0}
patches:
  - path: version.yaml
