version: 1
require:
  - as: apps/widgets
    can: ["get secrets/token -n apps"] # want error missing-permission "secrets named token in apps"
