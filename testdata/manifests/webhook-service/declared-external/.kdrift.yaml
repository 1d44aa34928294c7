version: 1
external: [Service/guard-system/guard]
