version: 1
name: crossplane
product: crossplane
sources:
  - https://github.com/crossplane/crossplane/blob/v1.12.3/cmd/crossplane/core/core.go
  - https://github.com/crossplane/crossplane/blob/v2.3.4/cmd/crossplane/core/core.go
  - https://github.com/crossplane/crossplane/blob/v2.3.4/internal/controller/apiextensions/definition/reconciler.go
  - https://github.com/crossplane/crossplane/blob/v2.3.4/internal/controller/pkg/manager/reconciler.go
images: [crossplane/crossplane]
match: {all: [{arg: core}, {arg: start}]}
versions: ">=1.12 <2.4"
needs:
  - resources:
      - compositeresourcedefinitions.apiextensions.crossplane.io
      - providers.pkg.crossplane.io
      - configurations.pkg.crossplane.io
lock:
  when:
    any:
      - {flag: leader-election}
      - {all: [{env: LEADER_ELECTION}, {flag: leader-election, default: true}]}
  type: leases
  name: [{value: crossplane-leader-election-core}]
