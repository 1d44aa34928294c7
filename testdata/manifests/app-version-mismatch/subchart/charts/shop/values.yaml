image:
  repository: example.com/shop
  tag: ""
