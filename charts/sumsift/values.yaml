# The job file's text. Give it with: --set-file job=job.yaml
job: ""
# In place of the job's own store: s3://bucket/prefix, or a folder in one of `sharedVolumes`.
store: ""
# Changes to the job, each as for `sumsift run --set`, such as "finetune.workers=8".
overrides: []

image:
  repository: ""
  tag: ""
  # Such as sha256:0123... Takes the place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

s3:
  # For a server of your own, such as https://s3.storage.svc:9000
  endpoint: ""
  region: ""
  # A ConfigMap whose key ca.crt signs that server's certificate.
  caConfigMap: ""

credentials:
  # A Secret whose keys become variables: AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, HF_TOKEN.
  existingSecret: ""
  # Use the EC2 node's own role. A role bound to the service accounts needs only the next block.
  instanceRole: false

serviceAccounts:
  # For a cloud role, such as eks.amazonaws.com/role-arn. They go on both accounts.
  annotations: {}
  # Existing accounts to use. By default the chart makes RELEASE-launcher and RELEASE-ray.
  launcher: ""
  ray: ""

launcher:
  # With false nothing runs: for `helm test` before a run, or for only a standing cluster.
  enabled: true
  # The most RayJobs at once. A stage's arms are dealt out among this many.
  maxParallel: 4
  # Resubmissions in a row that save no work, before the run fails. Saved work resets the count.
  retries: 3
  # The pause before a resubmission, times the number of fruitless attempts.
  retrySeconds: 30
  # Between looks at the store. A RayJob's change is seen at once.
  pollSeconds: 15
  # How long the API server, the store or the KubeRay operator may be away.
  patienceSeconds: 600
  # Restarts of the launcher after an error. An eviction is free, and exit status 2 is final.
  backoffLimit: 3
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {memory: 1Gi}
  # It fetches each new corpus file once, one at a time, for its digest.
  scratchGi: 10
  # Keep it off spot nodes. Every `placement` takes nodeSelector, tolerations, affinity,
  # priorityClassName, runtimeClassName, and the pods' labels and annotations.
  placement: {}

# Each RayJob's head, and the pod that submits to it. No task runs here.
head:
  resources:
    requests: {cpu: 500m, memory: 4Gi}
    limits: {memory: 4Gi}
  scratchGi: 5
  # Keep it off spot nodes: when a head is lost, its workers go with it.
  placement:
    annotations:
      cluster-autoscaler.kubernetes.io/safe-to-evict: "false"

# Workers of the tasks that can use a GPU. The job says how many workers; each has one GPU.
gpu:
  enabled: true
  # A name that ends in "gpu", or a MIG device.
  resource: nvidia.com/gpu
  # The most workers in one pod: the GPUs of one node.
  workersPerPod: 1
  # These four are one worker's. A pod gets them times its workers.
  cpus: 3
  memoryGi: 12
  # /dev/shm, which NCCL uses. It counts towards memoryGi.
  sharedMemoryGi: 2
  # /tmp: inputs, a checkpoint, and the models unless there is a `modelCache`.
  scratchGi: 40
  placement:
    tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}

# Workers of all other tasks.
cpu:
  workersPerPod: 1
  cpus: 3
  memoryGi: 12
  sharedMemoryGi: 1
  scratchGi: 20
  placement: {}

# What a stage's workers have otherwise than `gpu` or `cpu` says. For example:
#   finetune: {gpu: {memoryGi: 48, placement: {nodeSelector: {gpu: h100}}}}
stages: {}

ray:
  # The image's. `helm test` compares the two.
  version: 2.61.0
  tokenAuth: true
  # A RayJob whose pods are not all up by then fails, and is resubmitted. 0 waits for ever.
  startDeadlineSeconds: 3600
  # Likewise for an attempt's whole length.
  activeDeadlineSeconds: 0

kueue:
  # A LocalQueue, for the RayJobs and for a matrix job.
  queueName: ""

scratch:
  # Make /tmp a volume of this class. By default it is on the node's disk.
  storageClassName: ""

modelCache:
  # A claim that every pod can mount, so that each model is downloaded once.
  existingClaim: ""
  # It holds what `sumsift fetch` gathered. It is then read-only, and the hub is never asked.
  offline: false

# Claims that every pod mounts, for a corpus, models or the store. For example:
#   - {claimName: corpora, mountPath: /data, readOnly: true}
sharedVolumes: []

# More variables for every pod that runs sumsift, as in a container's `env`.
env: []
# json or text
logFormat: json

# The image's user. Set these to null where the cluster assigns them, as OpenShift does.
podSecurityContext:
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000

# A matrix job runs in one pod, without KubeRay.
matrix:
  # Such as "0 6 * * 1". By default it runs once.
  schedule: ""
  timeZone: ""
  # About 2 GB for each of the job's matrix.workers, and as much again for Ray and the driver.
  resources:
    requests: {cpu: 2, memory: 12Gi}
    limits: {cpu: 4, memory: 12Gi}
  scratchGi: 20
  placement: {}

# A standing cluster for `ray job submit`. It holds its pods, GPUs included, until uninstalled.
rayCluster:
  enabled: false
  gpuPods: 1
  cpuPods: 0

doctor:
  # Give the `helm test` pod a GPU to check. It waits until one is free.
  gpu: true

networkPolicy:
  enabled: true
  # Who may reach a head's dashboard, besides the release's own pods.
  dashboardFrom:
    - namespaceSelector: {}
      podSelector:
        matchLabels: {app.kubernetes.io/component: kuberay-operator}
  # Who may scrape metrics.
  metricsFrom:
    - namespaceSelector: {}
      podSelector:
        matchLabels: {app.kubernetes.io/name: prometheus}
  # Where pods may go, besides each other, DNS and the port of `s3.endpoint`. These reach S3, the
  # model hub and the API server, whose addresses a chart cannot know. Narrow them with `to`.
  egress:
    - ports:
        - {port: 443}
        - {port: 6443}
        - {port: 8443}

# These need the Prometheus Operator.
monitoring:
  # PodMonitors, and this release's alerts.
  enabled: false
  interval: 30s
  # What your Prometheus selects them by, such as {release: kube-prometheus-stack}.
  labels: {}
  # A ConfigMap for Grafana's sidecar. It shows all releases, so one release should bring it.
  dashboard: false
