clusterRole:
  create: true
