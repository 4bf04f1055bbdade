# One node with 8 GPUs, and a bucket on AWS reached with keys.
store: s3://my-bucket/sumsift
s3: {region: us-east-1}
credentials: {existingSecret: aws-keys}

# 2 RayJobs of 4 workers fill the node.
overrides: [represent.workers=4, finetune.workers=4, evaluate.workers=4]
launcher: {maxParallel: 2}
gpu:
  workersPerPod: 8
  cpus: 6
  memoryGi: 32
  placement:
    runtimeClassName: nvidia
