version: 1
name: widget-operator
images: [acme/widget-operator]
versions: ">=1 <2"
parent: {kind: Namespace, labels: {widgets: "on"}}
children:
  - kind: Deployment
    name: widget-viewer
    repositories: [acme/viewer]
    tag: [{flag: viewer-tag}, {env: WIDGET_VERSION}]
