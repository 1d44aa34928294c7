version: 1
name: vpa-admission-controller
product: vertical-pod-autoscaler
sources:
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-0.13.0/vertical-pod-autoscaler/pkg/admission-controller/main.go
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-1.7.1/vertical-pod-autoscaler/pkg/admission-controller/main.go
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-1.7.1/vertical-pod-autoscaler/common/flags.go
images: [vpa-admission-controller]
versions: ">=0.13 <1.8"
scope:
  - namespaces: [{flag: vpa-object-namespace}]
needs:
  - resources: [verticalpodautoscalers.autoscaling.k8s.io]
