version: 1
name: aws-node
product: amazon-vpc-cni
sources:
  - https://github.com/aws/amazon-vpc-cni-k8s/blob/v1.23.0/pkg/k8sapi/k8sutils.go
  - https://github.com/aws/amazon-vpc-cni-k8s/blob/v1.23.0/pkg/ipamd/ipamd.go
  - https://github.com/aws/amazon-vpc-cni-k8s/blob/v1.13.0/pkg/ipamd/ipamd.go
images: [amazon-k8s-cni]
versions: ">=1.8 <2"
needs:
  # It reads its own node through a cache.
  - resources: [nodes]
    when: {versions: ">=1.13"}
