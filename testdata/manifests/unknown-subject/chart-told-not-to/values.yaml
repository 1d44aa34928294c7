serviceAccount:
  create: false
