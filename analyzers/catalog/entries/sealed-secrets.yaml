version: 1
name: sealed-secrets
product: sealed-secrets
sources:
  - https://github.com/bitnami-labs/sealed-secrets/blob/v0.18.5/cmd/controller/main.go
  - https://github.com/bitnami-labs/sealed-secrets/blob/v0.36.6/pkg/controller/main.go
images: [sealed-secrets-controller]
versions: ">=0.18.5 <0.37"
scope:
  # Its own namespace is then watched too, but the others are served without it.
  - namespaces: [{flag: additional-namespaces}, {env: SEALED_SECRETS_ADDITIONAL_NAMESPACES}]
  - when:
      any:
        - {not: {flag: all-namespaces, default: true}}
        - {not: {env: SEALED_SECRETS_ALL_NAMESPACES, default: true}}
    namespaces: [{env: POD_NAMESPACE}, {own: true}]
needs:
  - resources: [sealedsecrets.bitnami.com]
