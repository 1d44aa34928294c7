rbac:
  create: false
