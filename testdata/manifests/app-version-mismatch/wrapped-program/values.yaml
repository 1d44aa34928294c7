image:
  repository: example.com/proxy
  tag: v1.15.1.0 # want info app-version-mismatch "example.com/proxy:v1.15.1.0"
