version: 1
name: kubeflow-training-operator
product: kubeflow-training-operator
sources:
  - https://github.com/kubeflow/training-operator/blob/v1.6.0/cmd/training-operator.v1/main.go
  - https://github.com/kubeflow/training-operator/blob/v1.9.0/cmd/training-operator.v1/main.go
  - https://github.com/kubeflow/training-operator/blob/v1.9.0/pkg/controller.v1/pytorch/pytorchjob_controller.go
images: [kubeflow/training-operator, training-v1/training-operator]
versions: ">=1.6 <1.10"
scope:
  - namespaces: [{flag: namespace}, {env: KUBEFLOW_NAMESPACE}]
needs:
  - resources: [pytorchjobs.kubeflow.org, pods, services]
    when: {not: {flag: enable-scheme}}
lock:
  when: {flag: leader-elect}
  name: [{flag: leader-election-id}, {value: 1ca428e5.training-operator.kubeflow.org}]
