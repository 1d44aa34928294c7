versions:
  - name: shop # want warning split-version "there is no ConfigMap shop/setings"
    values: ["ConfigMap/shop/setings:data.version"]
