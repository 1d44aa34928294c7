namespaceOverride: ""
