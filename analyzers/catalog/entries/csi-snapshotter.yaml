version: 1
name: csi-snapshotter
product: csi-snapshotter
sources:
  - https://github.com/kubernetes-csi/external-snapshotter/blob/v8.6.0/cmd/csi-snapshotter/main.go
images:
  - csi-snapshotter
  - rancher/mirrored-sig-storage-csi-snapshotter
# With a kubeconfig it does not act as the ServiceAccount of its pod.
match: {not: {flag: kubeconfig}}
versions: ">=4 <9"
needs:
  - resources:
      - volumesnapshotcontents.snapshot.storage.k8s.io
      - volumesnapshotclasses.snapshot.storage.k8s.io
    in: cluster
# No name: it is made from the name that the driver reports.
lock:
  when: {all: [{versions: ">=4"}, {flag: leader-election}]}
  type: leases
  namespace: [{flag: leader-election-namespace}, {own: true}]
