version: 1
external: [ServiceAccount/apps/widgets]
