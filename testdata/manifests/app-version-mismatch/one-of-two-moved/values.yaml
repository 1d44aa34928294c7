api:
  image:
    repository: example.com/api
    tag: ""
worker:
  image:
    repository: example.com/worker
    tag: ""
