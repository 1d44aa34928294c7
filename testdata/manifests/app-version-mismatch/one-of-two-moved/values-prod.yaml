api:
  image:
    tag: 2.5.0 # want warning app-version-mismatch "example.com/api:2.5.0"
