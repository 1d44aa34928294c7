resources:
  - app.yaml
