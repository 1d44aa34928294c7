version: 1
name: argo-server
product: argo-workflows
sources:
  - https://github.com/argoproj/argo-workflows/blob/v3.7.0/cmd/argo/commands/server.go
  - https://github.com/argoproj/argo-workflows/blob/v3.7.0/server/apiserver/argoserver.go
  - https://github.com/argoproj/argo-workflows/blob/v3.6.0/server/workflow/workflow_server.go
images: [argoproj/argocli, bitnami*/argo-workflow-cli]
match: {arg: server}
versions: ">=2.5 <5"
scope:
  - when: {any: [{flag: namespaced}, {env: ARGO_NAMESPACED}]}
    namespaces:
      - {flag: managed-namespace}
      - {env: ARGO_MANAGED_NAMESPACE}
      - {flag: namespace}
      - {env: ARGO_NAMESPACE}
      - {own: true}
# Older releases keep no cache, and can work with the rights of each caller alone.
needs:
  - resources: [workflows.argoproj.io]
    when: {versions: ">=3.6"}
  - resources: [workflowtemplates.argoproj.io]
    when: {versions: ">=3.7"}
