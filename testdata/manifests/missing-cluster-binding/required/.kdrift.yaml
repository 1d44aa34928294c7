version: 1
require:
  - as: apps/widgets
    can: ["list,watch widgets.example.com --all-namespaces"] # want error missing-cluster-binding "required to list"
