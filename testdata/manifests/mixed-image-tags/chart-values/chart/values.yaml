web:
  tag: 2.0.0
worker:
  tag: 2.0.0 # want warning mixed-image-tags "2.0.0 in worker"
