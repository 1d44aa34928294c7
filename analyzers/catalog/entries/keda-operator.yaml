version: 1
name: keda-operator
product: keda
sources:
  - https://github.com/kedacore/keda/blob/v2.20.0/cmd/operator/main.go
  - https://github.com/kedacore/keda/blob/v2.20.0/pkg/util/watch.go
  - https://github.com/kedacore/keda/blob/v2.20.0/controllers/keda/scaledobject_controller.go
  - https://github.com/kedacore/keda/blob/v2.5.0/main.go
images: [kedacore/keda]
match: {versions: ">=2"}
versions: ">=2.1 <3"
scope:
  - namespaces: [{env: WATCH_NAMESPACE}]
needs:
  - resources: [scaledobjects.keda.sh, scaledjobs.keda.sh, horizontalpodautoscalers.autoscaling]
  - resources: [triggerauthentications.keda.sh]
    when: {versions: ">=2.5"}
  - resources: [clustertriggerauthentications.keda.sh]
    in: cluster
    when: {versions: ">=2.5"}
lock:
  when: {all: [{versions: ">=2.5"}, {flag: leader-elect}]}
  type: leases
  name: [{flag: leader-election-id}, {value: operator.keda.sh}]
