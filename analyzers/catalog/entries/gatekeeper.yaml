version: 1
name: gatekeeper
product: gatekeeper
sources:
  - https://github.com/open-policy-agent/gatekeeper/blob/v3.10.0/pkg/controller/constrainttemplate/constrainttemplate_controller.go
  - https://github.com/open-policy-agent/gatekeeper/blob/v3.23.0/main.go
  - https://github.com/open-policy-agent/gatekeeper/blob/v3.23.0/pkg/operations/operations.go
images: [openpolicyagent/gatekeeper, open-policy-agent/gatekeeper]
versions: ">=3.10 <3.24"
needs:
  - resources: [constrainttemplates.templates.gatekeeper.sh]
    when:
      all:
        - any:
            - {flag: operation, has: webhook, default: true}
            - {flag: operation, has: audit}
            - {flag: operation, has: status}
        - {not: {flag: enable-remote-cluster}}
