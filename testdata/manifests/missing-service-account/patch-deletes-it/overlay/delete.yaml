$patch: delete # want error missing-service-account "Remove the patch that deletes ServiceAccount shop"
apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop
  namespace: apps
