proxy:
  image:
    tag: 0.7.0
