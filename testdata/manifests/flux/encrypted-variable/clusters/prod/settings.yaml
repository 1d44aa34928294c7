apiVersion: v1
kind: Secret
metadata: {name: settings, namespace: flux-system}
stringData:
  HOME_NAMESPACE: ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]
sops: {version: 3.9.0}
