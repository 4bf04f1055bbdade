# An air-gapped cluster: an S3 server and a registry of its own, and models from `sumsift fetch`.
store: s3://sumsift/runs
s3:
  endpoint: https://s3.storage.svc:8333
  region: us-east-1
  caConfigMap: storage-ca
credentials: {existingSecret: s3-keys}
image: {pullSecrets: [registry]}
modelCache: {existingClaim: models, offline: true}

networkPolicy:
  # Only the API server is left to reach: see `kubectl get endpointslices -n default kubernetes`.
  egress:
    - to:
        - ipBlock: {cidr: 10.0.0.10/32}
      ports:
        - {port: 6443}
