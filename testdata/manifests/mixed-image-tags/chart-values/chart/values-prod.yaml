web:
  tag: 2.1.0
