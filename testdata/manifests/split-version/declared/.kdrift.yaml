version: 1
versions:
  - name: shop
    values: ["ConfigMap/apps/schema:data.target"]
    images: ["acme/shop-*"]
