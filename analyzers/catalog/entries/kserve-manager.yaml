version: 1
name: kserve-manager
product: kserve
sources:
  - https://github.com/kserve/kserve/blob/v0.10.2/cmd/manager/main.go
  - https://github.com/kserve/kserve/blob/v0.20.0/cmd/manager/main.go
  - https://github.com/kserve/kserve/blob/v0.20.0/pkg/controller/v1beta1/inferenceservice/controller.go
images: [kserve-controller]
versions: ">=0.9 <0.21"
needs:
  - resources:
      - inferenceservices.serving.kserve.io
      - trainedmodels.serving.kserve.io
      - inferencegraphs.serving.kserve.io
      - deployments.apps
# The lock's type is controller-runtime's default, which changed within the range.
lock:
  when: {flag: leader-elect}
  name: [{value: kserve-controller-manager-leader-lock}]
