image:
  repository: example.com/shop
  tag: v2.4.0-alpine
proxy:
  image:
    repository: example.com/proxy
    tag: 0.8.0
