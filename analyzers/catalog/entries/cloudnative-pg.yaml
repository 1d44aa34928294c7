version: 1
name: cloudnative-pg
product: cloudnative-pg
sources:
  - https://github.com/cloudnative-pg/cloudnative-pg/blob/v1.18.5/controllers/cluster_controller.go
  - https://github.com/cloudnative-pg/cloudnative-pg/blob/v1.30.0/internal/cmd/manager/controller/controller.go
  - https://github.com/cloudnative-pg/cloudnative-pg/blob/v1.30.0/internal/configuration/configuration.go
images: [cloudnative-pg/cloudnative-pg, "bitnami*/cloudnative-pg"]
match: {arg: controller}
versions: ">=1.18 <1.31"
scope:
  - namespaces: [{env: WATCH_NAMESPACE}]
needs:
  - resources: [clusters.postgresql.cnpg.io, pods, services, persistentvolumeclaims, jobs.batch]
lock:
  when: {flag: leader-elect}
  name: [{value: db9c8771.cnpg.io}]
companions: [{env: OPERATOR_IMAGE_NAME}]
