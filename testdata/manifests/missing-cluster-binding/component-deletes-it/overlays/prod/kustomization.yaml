resources:
  - ../../base
components:
  - ../../components/lean
