resources:
  - ../../base
namespace: shop
