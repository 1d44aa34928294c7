version: 1
name: contour
product: contour
sources:
  - https://github.com/projectcontour/contour/blob/v1.24.6/cmd/contour/serve.go
  - https://github.com/projectcontour/contour/blob/v1.33.6/cmd/contour/serve.go
images: [projectcontour/contour, "bitnami*/contour"]
match: {arg: serve}
versions: ">=1.24 <1.34"
scope:
  - namespaces: [{flag: watch-namespaces}]
needs:
  - resources: [httpproxies.projectcontour.io, ingresses.networking.k8s.io, services]
lock:
  when: {not: {flag: disable-leader-election}}
  type: leases
  name: [{flag: leader-election-resource-name}, {value: leader-elect}]
  namespace: [{flag: leader-election-resource-namespace}, {env: CONTOUR_NAMESPACE}, {value: projectcontour}]
