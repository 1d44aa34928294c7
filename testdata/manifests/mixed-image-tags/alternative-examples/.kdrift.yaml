version: 1
controllers: [catalog/]
rules: {duplicate-object: "off"}
