resources:
  - ../../base
patches:
  - target: {kind: ClusterRoleBinding, name: widgets}
    patch: |
      - op: replace
        path: /subjects/0/namespace
        value: legacy # want error subject-namespace "legacy/widgets"
