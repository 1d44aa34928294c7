helm:
  parameters:
    - name: accountNamespace
      value: old # want error subject-namespace "will lose"
