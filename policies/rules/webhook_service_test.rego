package kdrift.rules.webhook_service_test

import data.kdrift
import data.kdrift.rules.webhook_service as policy

target := {"name": "hook", "namespace": "shop"}

webhook := {
	"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration", "metadata": {"name": "w"},
	"webhooks": [{"clientConfig": {"service": target}}, {"clientConfig": {"service": target}}],
}

service(namespace) := {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "hook", "namespace": namespace}}

severities_of(sources) := found if {
	found := [finding.severity | some finding in policy.findings] with input as kdrift.input_of_sources(sources)
}

severities(manifests) := severities_of([{"objects": manifests}])

test_present if severities([webhook, service("other"), service("shop")]) == []

test_elsewhere_is_one_finding if severities([webhook, service("other")]) == ["error"]

test_absent if severities([webhook]) == ["info"]

test_namespace_that_nothing_sets if severities([webhook, service("")]) == []

test_release_namespace if {
	severities([webhook, service("kdrift-release-namespace")]) == ["warning"]
	severities_of([{"objects": [webhook]}, {"objects": [service("kdrift-release-namespace")]}]) == []
}

test_knative_service_is_no_service if {
	severities([webhook, object.union(service("other"), {"apiVersion": "serving.knative.dev/v1"})]) == ["info"]
}

api_service(spec) := {"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "a"}, "spec": spec}

test_api_service if {
	severities([api_service({"service": target}), service("other")]) == ["error"]
	severities([api_service({"service": null})]) == []
	severities([api_service({"service": {"namespace": "default", "name": "kubernetes"}})]) == []
}

definition(conversion) := {
	"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
	"metadata": {"name": "c", "annotations": {"cert-manager.io/inject-ca-from": "shop/cert"}},
	"spec": {"conversion": conversion},
}

certificate(namespace) := {"apiVersion": "cert-manager.io/v1", "kind": "Certificate", "metadata": {"name": "cert", "namespace": namespace}}

converting := definition({"strategy": "Webhook", "webhook": {"clientConfig": {"service": target}}})

test_conversion if severities([converting, service("other"), certificate("shop")]) == ["error"]

test_certificate if severities([converting, service("shop"), certificate("other")]) == ["error"]

test_definition_that_calls_no_webhook if severities([definition({"strategy": "None"}), certificate("other")]) == []
