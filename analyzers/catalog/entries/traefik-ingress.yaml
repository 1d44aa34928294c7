version: 1
name: traefik-ingress
product: traefik
sources:
  - https://github.com/traefik/traefik/blob/v3.7.0/pkg/provider/kubernetes/ingress/client.go
  - https://github.com/traefik/traefik/blob/v2.10.0/pkg/provider/kubernetes/ingress/client.go
  - https://github.com/traefik/traefik/blob/v3.7.0/cmd/traefik/traefik.go
images: [traefik, rancher/mirrored-library-traefik]
# Each provider has its own namespaces, and so its own entry. A configuration file replaces all flags.
match:
  all:
    - any: [{flag: providers.kubernetesingress}, {flagPrefix: providers.kubernetesingress.}]
    - {flag: providers.kubernetesingress, default: true}
    - not: {flag: configfile}
versions: ">=2 <4"
scope:
  - namespaces: [{flag: providers.kubernetesingress.namespaces}]
  # The indexed spelling, namespaces[0].
  - when: {flagPrefix: "providers.kubernetesingress.namespaces["}
    unknown: true
needs:
  - resources: [services, secrets]
  - resources: [ingresses.networking.k8s.io]
    when: {versions: ">=2.5"}
  - resources: [endpoints]
    when: {versions: "<3.1"}
  - resources: [endpointslices.discovery.k8s.io]
    when: {versions: ">=3.1"}
  - resources: [nodes]
    when:
      all:
        - {versions: ">=3.2"}
        - not: {flag: providers.kubernetesingress.disableclusterscoperesources}
