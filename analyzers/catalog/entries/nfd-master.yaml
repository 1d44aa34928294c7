version: 1
name: nfd-master
product: node-feature-discovery
sources:
  - https://github.com/kubernetes-sigs/node-feature-discovery/blob/v0.14.6/cmd/nfd-master/main.go
  - https://github.com/kubernetes-sigs/node-feature-discovery/blob/v0.19.0/pkg/nfd-master/nfd-api-controller.go
  - https://github.com/kubernetes-sigs/node-feature-discovery/blob/v0.19.0/pkg/nfd-master/nfd-master.go
images: [node-feature-discovery]
match: {all: [{arg: nfd-master}, {not: {flag: prune}}]}
versions: ">=0.14 <0.20"
needs:
  - resources: [nodefeaturerules.nfd.k8s-sigs.io]
    when: {all: [{flag: crd-controller, default: true}, {flag: featurerules-controller, default: true}]}
lock:
  when:
    all:
      - {flag: enable-leader-election}
      - {flag: crd-controller, default: true}
      - {flag: featurerules-controller, default: true}
  type: leases
  name: [{value: nfd-master.nfd.kubernetes.io}]
