namespaceOverride: other
