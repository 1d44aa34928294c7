version: 1
require:
  - as: apps/widgets
    can: ["list,watch widgets.example.com -A", "get /healthz"]
