version: 1
name: knative-eventing-controller
product: knative-eventing
sources:
  - https://github.com/knative/eventing/blob/knative-v1.8.8/cmd/controller/main.go
  - https://github.com/knative/eventing/blob/knative-v1.22.2/pkg/reconciler/subscription/controller.go
  - https://github.com/knative/eventing/blob/knative-v1.22.2/pkg/reconciler/apiserversource/controller.go
images: [eventing/cmd/controller]
versions: ">=1.8 <1.23"
needs:
  - resources:
      - channels.messaging.knative.dev
      - subscriptions.messaging.knative.dev
      - apiserversources.sources.knative.dev
      - deployments.apps
# There is a lease for each reconciler and bucket, and none where StatefulSet ordinals share the work.
lock:
  when: {not: {any: [{flag: disable-ha}, {env: STATEFUL_CONTROLLER_ORDINAL}]}}
  type: leases
  namespace: [{env: SYSTEM_NAMESPACE}, {own: true}]
