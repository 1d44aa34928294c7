spawned: 1.8.0 # want warning split-version "Move acme/agent to 1.8.0"
