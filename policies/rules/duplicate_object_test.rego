package kdrift.rules.duplicate_object_test

import data.kdrift
import data.kdrift.rules.duplicate_object as policy

settings(extra) := object.union(
	{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": {"mode": "a"}},
	extra,
)

paths_in(namespace, first, second) := found if {
	sources := [{"namespace": namespace, "objects": [settings(extra)]} | some extra in [first, second]]
	found := [finding.path | some finding in policy.findings] with input as kdrift.input_of_sources(sources)
}

paths(first, second) := paths_in("shop", first, second)

other := {"data": {"mode": "b"}}

test_different if paths({}, other) == [["data", "mode"]]

test_alike if paths({}, {"metadata": {"namespace": "shop"}}) == []

test_bookkeeping if paths({}, {"metadata": {"labels": {"app.kubernetes.io/managed-by": "Helm"}}}) == []

test_own_label if paths({}, {"metadata": {"labels": {"team": "a"}}}) == [["metadata", "labels", "team"]]

test_unknown_value if paths({}, {"data": {"mode": "kdrift-unknown"}}) == []

test_secrets_are_compared if paths({"kind": "Secret"}, {"kind": "Secret", "data": {"mode": "b"}}) == [["data", "mode"]]

test_namespaces_that_nothing_states if {
	paths_in("", {}, other) == []
	paths_in("kdrift-release-namespace", {}, other) == []
}

test_hook if paths({"metadata": {"annotations": {"helm.sh/hook": "pre-install"}}}, other) == []

test_flux_merges if paths({"metadata": {"annotations": {"kustomize.toolkit.fluxcd.io/ssa": "Merge"}}}, other) == []

test_another_group if paths({}, object.union(other, {"apiVersion": "example.com/v1"})) == []
