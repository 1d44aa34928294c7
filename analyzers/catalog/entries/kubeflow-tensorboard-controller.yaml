version: 1
name: kubeflow-tensorboard-controller
product: kubeflow
sources:
  - https://github.com/kubeflow/kubeflow/blob/v1.10.0/components/tensorboard-controller/main.go
  - https://github.com/kubeflow/kubeflow/blob/v1.10.0/components/tensorboard-controller/controllers/tensorboard_controller.go
images: [kubeflownotebookswg/tensorboard-controller, kubeflow/tensorboard-controller]
versions: ">=1.6 <1.11"
needs:
  - resources: [tensorboards.tensorboard.kubeflow.org, deployments.apps]
lock:
  when: {flag: leader-elect}
  name: [{value: kubeflow-tensorboard-controller}]
