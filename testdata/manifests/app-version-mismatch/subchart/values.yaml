shop:
  image:
    tag: 2.3.1 # want warning app-version-mismatch "appVersion 2.4.0 of chart shop"
