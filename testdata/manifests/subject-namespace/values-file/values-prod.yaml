subjectNamespace: legacy # want error subject-namespace "legacy/widgets"
