apiVersion: v1
kind: Pod
metadata:
  name: kube-controller-manager
  namespace: kube-system
spec:
  containers:
    - name: kube-controller-manager
      image: registry.k8s.io/kube-controller-manager:v1.35.2
      command:
        - kube-controller-manager
        - --feature-gates=AtomicFIFO=true # want error controller-staleness "v1.35.2 does not know"
