version: 1
name: argo-rollouts
product: argo-rollouts
sources:
  - https://github.com/argoproj/argo-rollouts/blob/v1.9.0/cmd/rollouts-controller/main.go
  - https://github.com/argoproj/argo-rollouts/blob/v1.9.0/controller/controller.go
images: [argoproj/argo-rollouts]
# Early releases have no --namespaced, and narrow their scope in other ways.
match: {versions: ">=1"}
versions: ">=1 <2"
scope:
  - when: {flag: namespaced}
    namespaces: [{flag: namespace}, {own: true}]
needs:
  - resources: [analysisruns.argoproj.io, analysistemplates.argoproj.io, jobs.batch]
  - resources: [rollouts.argoproj.io, experiments.argoproj.io, replicasets.apps, services]
    when: {not: {flag: controllers, has: analysis}}
  - resources: [clusteranalysistemplates.argoproj.io]
    when: {not: {flag: namespaced}}
# No name: after 1.9 it depends on the instance ID.
lock:
  when: {all: [{versions: ">=1.2"}, {flag: leader-elect, default: true}]}
  type: leases
