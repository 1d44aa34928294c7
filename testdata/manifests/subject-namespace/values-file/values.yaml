subjectNamespace: ""
