image:
  repository: example.com/shop
  tag: 2.3.1 # want warning app-version-mismatch "older than the appVersion 2.4.0"
