{{/* The start of a RayCluster's spec: all but its workers. */}}
{{- define "sumsift.rayHead" -}}
rayVersion: {{ quote .Values.ray.version }}
{{- if .Values.ray.tokenAuth }}
authOptions: {mode: token}
{{- end }}
headGroupSpec:
  rayStartParams:
    num-cpus: "0"
    num-gpus: "0"
    object-store-memory: {{ include "sumsift.objectStoreBytes" . }}
  template:
    {{- /* KubeRay finds the first two by name, and adds Ray's own metrics port. */}}
    {{- $ports := list
      (dict "name" "gcs-server" "containerPort" 6379)
      (dict "name" "dashboard" "containerPort" 8265)
      (dict "name" "sumsift" "containerPort" 9090)
    }}
    {{- $pod := dict "root" . "component" "head" "account" "ray" "sharedMemoryGi" 1 "container" (dict "ports" $ports) }}
    {{- include "sumsift.pod" (mergeOverwrite (deepCopy .Values.head) $pod) | nindent 4 }}
{{- end }}

{{/* Only small messages pass through Ray's object store, which by default takes 30% of memory. */}}
{{- define "sumsift.objectStoreBytes" }}"209715200"{{ end }}

{{/* A worker group. Takes root, name, pool (`gpu` or `cpu` of the values), workers a pod, pods. */}}
{{- define "sumsift.workerGroup" -}}
{{- $cpus := mul .pool.cpus .workers -}}
{{- $limits := dict "memory" (printf "%dGi" (mul .pool.memoryGi .workers)) -}}
{{- if .pool.resource -}}
{{- $_ := set $limits .pool.resource .workers -}}
{{- end -}}
- groupName: {{ .name }}
  replicas: {{ .pods }}
  minReplicas: {{ .pods }}
  maxReplicas: {{ .pods }}
  rayStartParams:
    num-cpus: {{ quote $cpus }}
    num-gpus: {{ empty .pool.resource | ternary 0 .workers | quote }}
    object-store-memory: {{ include "sumsift.objectStoreBytes" . }}
  template:
    {{- include "sumsift.pod" (dict
      "root" .root "component" "worker" "account" "ray" "placement" .pool.placement
      "resources" (dict "requests" (merge (dict "cpu" $cpus) $limits) "limits" $limits)
      "scratchGi" (mul .pool.scratchGi .workers)
      "sharedMemoryGi" (mul .pool.sharedMemoryGi .workers)
    ) | nindent 4 }}
{{- end }}

{{/* A group for each size of pod. Takes root, prefix, pool. */}}
{{- define "sumsift.workerGroups" -}}
{{- range $index := until (int .pool.workersPerPod) }}
{{- $workers := add1 $index }}
{{ include "sumsift.workerGroup" (dict "root" $.root "name" (printf "%s-%d" $.prefix $workers) "pool" $.pool "workers" $workers "pods" 0) }}
{{- end }}
{{- end }}

{{/*
The template of every RayJob. The launcher gives it a name and an entrypoint, keeps the one worker
group that fits, and sets that group's replicas.
*/}}
{{- define "sumsift.rayjob" -}}
apiVersion: ray.io/v1
kind: RayJob
metadata:
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "sumsift.labels" . | nindent 4 }}
    {{- with .Values.kueue.queueName }}
    kueue.x-k8s.io/queue-name: {{ quote . }}
    {{- end }}
spec:
  shutdownAfterJobFinishes: true
  # Only the launcher retries: KubeRay cannot tell a lost node from a wrong setting.
  backoffLimit: 0
  {{- with .Values.ray.startDeadlineSeconds }}
  preRunningDeadlineSeconds: {{ int64 . }}
  {{- end }}
  {{- with .Values.ray.activeDeadlineSeconds }}
  activeDeadlineSeconds: {{ int64 . }}
  {{- end }}
  submissionMode: K8sJobMode
  submitterPodTemplate:
    {{- include "sumsift.pod" (dict
      "root" . "component" "submitter" "account" "ray" "bare" true "restartPolicy" "Never"
      "placement" .Values.head.placement "scratchGi" 1
      "resources" (dict "requests" (dict "cpu" "100m" "memory" "256Mi") "limits" (dict "memory" "1Gi"))
    ) | nindent 4 }}
  rayClusterSpec:
    {{- include "sumsift.rayHead" . | nindent 4 }}
    workerGroupSpecs:
      {{- range $kind := .Values.gpu.enabled | ternary (list "gpu" "cpu") (list "cpu") }}
      {{- $pool := get $.Values $kind }}
      {{- include "sumsift.workerGroups" (dict "root" $ "prefix" $kind "pool" $pool) | trim | nindent 6 }}
      {{- range $stage, $changes := $.Values.stages }}
      {{- with get $changes $kind }}
      {{- include "sumsift.workerGroups" (dict "root" $ "prefix" (printf "%s-%s" $stage $kind) "pool" (mergeOverwrite (deepCopy $pool) .)) | trim | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- end }}
{{- end }}
