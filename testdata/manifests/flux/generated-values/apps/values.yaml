replicas: 2
accountNamespace: old # want error subject-namespace "will lose"
