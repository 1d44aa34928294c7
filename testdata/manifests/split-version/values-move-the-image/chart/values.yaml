spawned: 1.7.2 # want warning split-version "both were 1.7.2"
agent:
  tag: 1.7.2
