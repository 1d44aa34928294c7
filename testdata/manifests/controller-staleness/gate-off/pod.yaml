apiVersion: v1
kind: Pod
metadata:
  name: kube-controller-manager
  namespace: kube-system
spec:
  containers:
    - name: kube-controller-manager
      image: registry.k8s.io/kube-controller-manager:v1.36.1
      command:
        - kube-controller-manager
        - --feature-gates=StaleControllerConsistencyJob=false # want warning controller-staleness "turns StaleControllerConsistencyJob off"
