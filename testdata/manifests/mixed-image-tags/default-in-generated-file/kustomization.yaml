apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [app.yaml]
namespace: apps
configMapGenerator:
  - name: form
    files: [form.properties]
