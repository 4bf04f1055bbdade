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
  # Beside DNS and the S3 port, which are open to any address, only the API server is left.
  # For its address, see `kubectl get endpointslices -n default kubernetes`.
  egress:
    - to:
        - ipBlock: {cidr: 10.0.0.10/32}
      ports:
        - {port: 6443}
