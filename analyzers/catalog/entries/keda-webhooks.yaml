version: 1
name: keda-webhooks
product: keda
sources:
  - https://github.com/kedacore/keda/blob/v2.20.0/cmd/webhooks/main.go
  - https://github.com/kedacore/keda/blob/v2.20.0/apis/keda/v1alpha1/scaledobject_webhook.go
# No needs: it lists nothing until the first admission request.
images: [kedacore/keda-admission-webhooks]
versions: ">=2.10 <3"
