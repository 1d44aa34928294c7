resources:
  - app.yaml
namePrefix: shop-
