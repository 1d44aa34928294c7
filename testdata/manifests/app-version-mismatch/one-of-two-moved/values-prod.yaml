api:
  image:
    tag: 2.5.0 # want warning app-version-mismatch "still runs example.com/worker:2.4.0"
