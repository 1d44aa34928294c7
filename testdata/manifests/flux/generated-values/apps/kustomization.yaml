resources: [widget.yaml]
configMapGenerator:
  - name: widget
    namespace: apps
    files: [values.yaml]
    options: {disableNameSuffixHash: true}
