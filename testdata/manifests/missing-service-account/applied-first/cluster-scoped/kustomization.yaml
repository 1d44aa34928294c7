resources:
  - account.yaml
