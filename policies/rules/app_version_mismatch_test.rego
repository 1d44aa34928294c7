package kdrift.rules.app_version_mismatch_test

import data.kdrift
import data.kdrift.rules.app_version_mismatch as policy

deployment(image) := {
	"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": image},
	"spec": {"template": {"spec": {"containers": [{"name": "main", "image": image}]}}},
}

# Each value is [layer, key, value].
severities(app_version, values, images) := found if {
	environment := kdrift.input_of_sources([{
		"objects": [deployment(image) | some image in images],
		"chart": {"id": "shop", "name": "shop", "appVersion": app_version, "values": [
		{"layer": layer, "key": key, "value": value} |
			some [layer, key, value] in values
		]},
	}])
	found := [finding.severity | some finding in policy.findings] with input as environment
}

test_own_pin if severities("2.0.0", [["chart", "image.tag", "1.9.0"]], ["acme/web:1.9.0"]) == ["warning"]

test_own_pin_in_a_whole_reference if severities("2.0.0", [["chart", "image", "acme/web:1.9.0"]], ["acme/web:1.9.0"]) == ["warning"]

test_own_pin_of_the_image_named_like_the_chart if {
	severities("2.0.0", [["chart", "server.image.tag", "2.1.0"]], ["acme/shop:2.1.0"]) == ["warning"]
}

test_variant_is_the_same_version if severities("2.0.0", [["chart", "image.tag", "v2.0.0-alpine"]], ["acme/shop:v2.0.0-alpine"]) == []

test_sidecar_has_its_own_version if severities("2.0.0", [["chart", "proxy.image.tag", "0.8.0"]], ["acme/proxy:0.8.0"]) == []

test_another_image_is_the_application if {
	severities("2.0.0", [["chart", "image.tag", "1.25.0"]], ["nginx:1.25.0", "acme/api:2.0.0"]) == []
}

test_unused_value if severities("2.0.0", [["chart", "image.tag", "1.9.0"]], ["acme/shop:latest"]) == []

test_wrapped_program_with_its_own_numbers if {
	severities("2.0.0", [["chart", "image.tag", "v1.15.1.0"]], ["acme/proxy:v1.15.1.0"]) == ["info"]
	severities("2.0.0", [["chart", "image.tag", "1.9"]], ["acme/shop-server:1.9"]) == ["warning"]
}

test_scaffold if severities("1.16.0", [["chart", "image.tag", "3.0.0"]], ["acme/shop:3.0.0"]) == ["info"]

test_environment_pins_older if {
	severities("2.0.0", [["chart", "image.tag", ""], ["environment", "image.tag", "1.9.0"]], ["acme/shop:1.9.0"]) == ["warning"]
}

test_environment_pins_newer if severities("2.0.0", [["environment", "image.tag", "2.1.0"]], ["acme/shop:2.1.0"]) == ["info"]

test_environment_moves_one_of_two if {
	severities("2.0.0", [["environment", "api.image.tag", "2.1.0"]], ["acme/api:2.1.0", "acme/worker:2.0.0"]) == ["warning"]
}

test_one_version_under_two_keys_is_one_finding if {
	values := [["environment", "api.image.tag", "2.0.1"], ["environment", "worker.image.tag", "2.0.1"]]
	severities("2.1.0", values, ["acme/api:2.0.1", "acme/worker:2.0.1"]) == ["warning"]
}

test_environment_pins_a_sidecar if {
	values := [["chart", "proxy.image.tag", "0.8.0"], ["environment", "proxy.image.tag", "0.9.0"]]
	severities("2.0.0", values, ["acme/proxy:0.9.0", "acme/shop:2.0.0"]) == []
}

test_environment_brings_its_own_image if {
	values := [["chart", "image.repository", "nginx"], ["environment", "image.repository", "acme/blog"], ["environment", "image.tag", "0.3.0"]]
	severities("2.0.0", values, ["acme/blog:0.3.0"]) == []
}

test_a_mirror_is_the_same_image if {
	values := [["chart", "image.repository", "acme/web"], ["environment", "image.repository", "mirror/web"], ["environment", "image.tag", "1.0.0"]]
	severities("2.0.0", values, ["mirror/web:1.0.0"]) == ["warning"]
}

labelled(version) := kdrift.input_of([object.union(
	deployment("acme/shop:2.0.0"),
	{"metadata": {"labels": {"app.kubernetes.io/version": version}}},
)])

test_label if {
	[finding.severity | some finding in policy.findings] == ["info"] with input as labelled("1.0.0")
	count(policy.findings) == 0 with input as labelled("v2.0")
}
