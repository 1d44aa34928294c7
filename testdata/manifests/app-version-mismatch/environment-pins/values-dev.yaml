image:
  tag: 2.5.0 # want info app-version-mismatch "newer than the appVersion 2.4.0"
