version: 1
# The shop's own operator is in no built-in catalog, so the repository describes it.
controllers: [catalog/]
