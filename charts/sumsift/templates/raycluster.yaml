{{- if .Values.rayCluster.enabled -}}
apiVersion: ray.io/v1
kind: RayCluster
metadata: {{- include "sumsift.metadata" (list . "ray") | nindent 2 }}
spec:
  {{- include "sumsift.rayHead" . | nindent 2 }}
  workerGroupSpecs:
    {{- range $kind := .Values.gpu.enabled | ternary (list "gpu" "cpu") (list "cpu") }}
    {{- $pool := get $.Values $kind }}
    {{- with printf "%sPods" $kind | get $.Values.rayCluster | int }}
    {{- include "sumsift.workerGroup" (dict "root" $ "name" $kind "pool" $pool "workers" (int $pool.workersPerPod) "pods" .) | nindent 4 }}
    {{- end }}
    {{- end }}
{{- end }}
