agent:
  tag: 1.8.0
