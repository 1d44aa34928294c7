resources:
  - ../../base
components:
  - ../../components/legacy
