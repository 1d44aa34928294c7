apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reports, namespace: tools}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  # kdrift:ignore dangling-role-ref until 2027-01-15 -- Terraform makes the role
  name: report-reader
subjects: [{kind: ServiceAccount, name: reports}]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: reports, namespace: tools}}
---
apiVersion: v1
kind: Pod
metadata: {name: reports, namespace: tools}
spec: {serviceAccountName: reports, containers: [{name: main, image: example.com/reports:1.0}]}
