version: 1
name: prometheus-operator
product: prometheus-operator
sources:
  - https://github.com/prometheus-operator/prometheus-operator/blob/v0.60.1/pkg/prometheus/operator.go
  - https://github.com/prometheus-operator/prometheus-operator/blob/v0.93.0/cmd/operator/main.go
  - https://github.com/prometheus-operator/prometheus-operator/blob/v0.93.0/pkg/prometheus/server/operator.go
images:
  - prometheus-operator/prometheus-operator
  - "bitnami*/prometheus-operator"
  - rancher/mirrored-prometheus-operator-prometheus-operator
versions: ">=0.60 <0.94"
scope:
  # Each of these gives one controller namespaces of its own.
  - when:
      any:
        - {flag: prometheus-instance-namespaces}
        - {flag: alertmanager-instance-namespaces}
        - {flag: thanos-ruler-instance-namespaces}
    unknown: true
  - namespaces: [{flag: namespaces}]
needs:
  # Later releases skip a controller whose custom resource they cannot read, and exit if none is left.
  - resources: [statefulsets.apps]
  - resources: [prometheuses.monitoring.coreos.com]
    when: {versions: "<0.70"}
companions: [{flag: prometheus-config-reloader}]
