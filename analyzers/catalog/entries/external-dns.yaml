version: 1
name: external-dns
product: external-dns
sources:
  - https://github.com/kubernetes-sigs/external-dns/blob/v0.22.0/pkg/apis/externaldns/types.go
  - https://github.com/kubernetes-sigs/external-dns/blob/v0.22.0/source/service.go
  - https://github.com/kubernetes-sigs/external-dns/blob/v0.22.0/source/ingress.go
  - https://github.com/kubernetes-sigs/external-dns/blob/v0.18.0/source/service.go
images: [external-dns/external-dns, teapot/external-dns, bitnami*/external-dns]
# With a kubeconfig it does not act as the ServiceAccount of its pod.
match: {not: {any: [{flag: kubeconfig}, {env: EXTERNAL_DNS_KUBECONFIG}]}}
versions: ">=0.7 <1"
scope:
  - namespaces: [{flag: namespace}, {env: EXTERNAL_DNS_NAMESPACE}]
needs:
  - resources: [services]
    when: {flag: source, has: service}
  # Nodes are watched even in one namespace. Since 0.19, a filter on service types can spare both.
  - resources: [pods, nodes]
    when:
      all:
        - {flag: source, has: service}
        - {versions: ">=0.7"}
        - any:
            - {versions: "<0.19"}
            - not: {any: [{flag: service-type-filter}, {env: EXTERNAL_DNS_SERVICE_TYPE_FILTER}]}
  - resources: [ingresses.networking.k8s.io]
    when: {all: [{flag: source, has: ingress}, {versions: ">=0.10"}]}
