clusterRole:
  create: false
