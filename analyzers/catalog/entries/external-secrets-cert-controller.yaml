version: 1
name: external-secrets-cert-controller
product: external-secrets
sources:
  - https://github.com/external-secrets/external-secrets/blob/v2.9.0/cmd/controller/certcontroller.go
  - https://github.com/external-secrets/external-secrets/blob/v2.9.0/pkg/controllers/crds/crds_controller.go
  - https://github.com/external-secrets/external-secrets/blob/v2.9.0/pkg/controllers/webhookconfig/webhookconfig.go
images: [external-secrets/external-secrets, bitnami*/external-secrets]
match: {arg: certcontroller}
versions: ">=0.5 <3"
needs:
  - resources:
      - customresourcedefinitions.apiextensions.k8s.io
      - validatingwebhookconfigurations.admissionregistration.k8s.io
lock:
  when: {flag: enable-leader-election}
  type: leases
  name: [{value: crd-certs-controller}]
