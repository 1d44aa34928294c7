version: 1
name: vpa-updater
product: vertical-pod-autoscaler
sources:
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-0.13.0/vertical-pod-autoscaler/pkg/updater/main.go
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-1.7.1/vertical-pod-autoscaler/pkg/updater/main.go
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-1.7.1/vertical-pod-autoscaler/common/flags.go
images: [vpa-updater]
versions: ">=0.13 <1.8"
scope:
  - namespaces: [{flag: vpa-object-namespace}]
needs:
  - resources: [verticalpodautoscalers.autoscaling.k8s.io, pods]
lock:
  when: {flag: leader-elect}
  type: leases
  name: [{flag: leader-elect-resource-name}, {value: vpa-updater}]
  namespace: [{flag: leader-elect-resource-namespace}, {value: kube-system}]
