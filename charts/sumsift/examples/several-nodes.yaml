# Spot GPU nodes on EKS, with a cloud role, Kueue, a model cache and the Prometheus Operator.
store: s3://my-bucket/sumsift
s3: {region: us-east-1}
serviceAccounts:
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/sumsift

# Each arm trains on two nodes, and three train side by side.
overrides: [represent.workers=8, finetune.workers=16, evaluate.workers=8, finetune.checkpoint_minutes=5]
kueue: {queueName: training}

launcher:
  maxParallel: 3
  placement: &steady
    nodeSelector: {karpenter.sh/capacity-type: on-demand}
    annotations: {karpenter.sh/do-not-disrupt: "true"}
head:
  placement: *steady
gpu:
  workersPerPod: 8
  cpus: 10
  memoryGi: 64
  sharedMemoryGi: 4
  placement:
    nodeSelector: {karpenter.sh/capacity-type: spot}
stages:
  finetune:
    gpu: {memoryGi: 100, scratchGi: 60}
  prepare:
    cpu: {memoryGi: 32, scratchGi: 100}

scratch: {storageClassName: gp3}
modelCache: {existingClaim: models}
monitoring:
  enabled: true
  dashboard: true
  labels: {release: kube-prometheus-stack}
