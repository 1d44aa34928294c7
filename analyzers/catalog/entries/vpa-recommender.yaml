version: 1
name: vpa-recommender
product: vertical-pod-autoscaler
sources:
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-0.13.0/vertical-pod-autoscaler/pkg/recommender/main.go
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-1.7.1/vertical-pod-autoscaler/pkg/recommender/main.go
  - https://github.com/kubernetes/autoscaler/blob/vertical-pod-autoscaler-1.7.1/vertical-pod-autoscaler/common/flags.go
images: [vpa-recommender]
versions: ">=0.13 <1.8"
scope:
  - namespaces: [{flag: vpa-object-namespace}]
needs:
  - resources: [verticalpodautoscalers.autoscaling.k8s.io, pods]
# The default name changed in 1.3.
lock:
  when: {flag: leader-elect}
  type: leases
  name: [{flag: leader-elect-resource-name}]
  namespace: [{flag: leader-elect-resource-namespace}, {value: kube-system}]
