version: 1
name: kubeflow-poddefaults-webhook
product: kubeflow
sources:
  - https://github.com/kubeflow/kubeflow/blob/v1.6.1/components/admission-webhook/main.go
  - https://github.com/kubeflow/kubeflow/blob/v1.10.0/components/admission-webhook/main.go
images: [poddefaults-webhook]
versions: ">=1.6 <1.11"
# It keeps no cache, but lists in the namespace of each pod it admits, and those are made at run time.
needs:
  - resources: [poddefaults.kubeflow.org]
    verbs: [list]
