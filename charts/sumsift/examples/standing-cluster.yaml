# A RayCluster that stays, for `ray job submit`. It needs no job file.
rayCluster: {enabled: true, gpuPods: 1}
gpu: {workersPerPod: 8}
credentials: {existingSecret: aws-keys}
# Here the head also prepares the corpus, selects and reports.
head:
  resources:
    requests: {cpu: 2, memory: 16Gi}
    limits: {memory: 16Gi}
  scratchGi: 50
logFormat: text
