{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {version: 1.2.0}}
