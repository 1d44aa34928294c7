image:
  repository: example.com/blog
  tag: 0.3.0
