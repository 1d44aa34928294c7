apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
images:
  - name: gcr.io/ml-pipeline/frontend
    newTag: 2.5.0
