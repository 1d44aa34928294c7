package kdrift.rules.controller_staleness_test

import data.kdrift
import data.kdrift.rules.controller_staleness as policy

severities(manifest) := found if {
	found := [finding.severity | some finding in policy.findings] with input as kdrift.input_of([manifest])
}

pod(container) := {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}, "spec": {"containers": [container]}}

manager(tag, args) := pod({"image": concat(":", ["registry.k8s.io/kube-controller-manager", tag]), "args": args})

test_gate_before_it_exists if severities(manager("v1.35.2", ["--feature-gates=Other=true,AtomicFIFO=true"])) == ["error"]

test_off_before_it_exists_is_one_finding if severities(manager("v1.35.2", ["--feature-gates=AtomicFIFO=false"])) == ["error"]

test_release_candidate_knows_it if severities(manager("v1.36.0-rc.0", ["--feature-gates=AtomicFIFO=true"])) == []

test_gate_off if severities(manager("v1.36.0", ["--feature-gates", "StaleControllerConsistencyJob=false"])) == ["warning"]

test_absent_gate if severities(manager("v1.35.0", ["--feature-gates=Other=false"])) == []

test_other_programs_have_other_numbers if {
	severities(pod({"image": "acme/operator:1.2.0", "args": ["--feature-gates=AtomicFIFO=true"]})) == []
}

test_environment_variable if {
	severities(pod({"image": "acme/operator:1.2.0", "env": [{"name": "KUBE_FEATURE_AtomicFIFO", "value": "false"}]})) == ["warning"]
	severities(pod({"image": "acme/operator:1.2.0", "env": [{"name": "KUBE_FEATURE_AtomicFIFO", "value": "true"}]})) == []
}

test_kubeadm if {
	severities({
		"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "ClusterConfiguration", "kubernetesVersion": "stable-1.35",
		"controllerManager": {"extraArgs": [{"name": "feature-gates", "value": "AtomicFIFO=true"}]},
	}) == ["error"]
}

config_map(text) := {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}, "data": {"file": text}}

test_kubeadm_in_a_config_map if {
	head := "kind: ClusterConfiguration\nkubernetesVersion: v1.35.0\nscheduler:\n  extraArgs:\n"
	severities(config_map(concat("", [head, "    feature-gates: AtomicFIFO=true\n"]))) == ["error"]
	severities(config_map(concat("", [head, "    # feature-gates: AtomicFIFO=true\n"]))) == []
}

test_prose if severities(config_map("Never set AtomicFIFO=false.")) == []

test_map_of_gates if {
	severities({"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "featureGates": {"AtomicFIFO": false}}) == ["warning"]
}

rules(list) := {"apiVersion": "monitoring.coreos.com/v1", "kind": "PrometheusRule", "metadata": {"name": "r"}, "spec": {"groups": [{"rules": list}]}}

alert := {"alert": "Stale", "expr": "max(workqueue_staleness_seconds) > 30"}

test_invented_metric if severities(rules([alert])) == ["warning"]

test_invented_metric_in_a_rule_file if {
	severities(config_map("rules:\n- alert: Stale\n  expr: controller_runtime_reconcile_staleness > 1\n")) == ["warning"]
}

test_recorded_metric if severities(rules([alert, {"record": "workqueue_staleness_seconds", "expr": "time()"}])) == []

test_longer_name if severities(rules([{"alert": "Stale", "expr": "acme_workqueue_staleness_seconds > 30"}])) == []
