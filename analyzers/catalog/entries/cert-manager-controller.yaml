version: 1
name: cert-manager-controller
product: cert-manager
sources:
  - https://github.com/cert-manager/cert-manager/blob/v1.8.2/cmd/controller/app/controller.go
  - https://github.com/cert-manager/cert-manager/blob/v1.21.1/cmd/controller/app/options/options.go
  - https://github.com/cert-manager/cert-manager/blob/v1.21.1/pkg/controller/certificates/trigger/trigger_controller.go
images: [cert-manager-controller, "bitnami*/cert-manager"]
versions: ">=1.8 <1.22"
scope:
  - namespaces: [{flag: namespace}]
  - when: {flag: config}
    unknown: true
needs:
  - resources: [certificates.cert-manager.io, certificaterequests.cert-manager.io, secrets]
    # The second form is the chart's, and leaves every other controller on.
    when:
      any:
        - {flag: controllers, has: "*", default: true}
        - {flag: controllers, has: "-certificaterequests-approver"}
# A configuration file can turn election off or move the lock.
lock:
  when: {all: [{flag: leader-elect, default: true}, {not: {flag: config}}]}
  type: leases
  name: [{value: cert-manager-controller}]
  namespace: [{flag: leader-election-namespace}, {value: kube-system}]
companions: [{flag: acme-http01-solver-image}]
