version: "2"
run:
  timeout: 30m
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, misspell, nilerr, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    staticcheck:
      # Messages are sentences for people, and some end in a question or start with a name.
      checks: [all, -ST1005]
    depguard:
      rules:
        # Data moves one way: rules see the model, and nothing that renders or prints.
        rules:
          files: ["**/analyzers/**", "**/policies/**", "!$test"]
          deny:
            - {pkg: "github.com/kdrift/kdrift-lint/loader$", desc: rules import loader/manifest only}
            - {pkg: helm.sh/helm, desc: rules import no renderer}
            - {pkg: sigs.k8s.io/kustomize, desc: rules import no renderer}
        loader:
          files: ["**/loader/**", "!$test"]
          deny:
            - {pkg: github.com/kdrift/kdrift-lint/analyzers, desc: the loader knows nothing of rules}
            - {pkg: github.com/kdrift/kdrift-lint/policies, desc: the loader knows nothing of rules}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
