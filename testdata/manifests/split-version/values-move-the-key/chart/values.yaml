spawned: 1.7.2
agent:
  tag: 1.7.2
