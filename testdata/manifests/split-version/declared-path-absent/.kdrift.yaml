version: 1
versions:
  - name: shop # want warning split-version "has no data.target"
    values: ["ConfigMap/apps/schema:data.target"]
    images: ["acme/shop-*"]
