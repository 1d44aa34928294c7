version: 1
external: [ClusterRole/widgets]
