image:
  tag: 2.3.1 # want warning app-version-mismatch "remove the pin of image.tag"
