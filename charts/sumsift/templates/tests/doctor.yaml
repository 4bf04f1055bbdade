{{- $runner := include "sumsift.runner" . }}
{{- $onGpu := and .Values.gpu.enabled .Values.doctor.gpu (ne $runner "matrix") }}
{{- $arguments := include "sumsift.arguments" . | fromJsonArray }}
{{- $limits := dict "memory" "4Gi" }}
{{- if $onGpu }}
{{- $arguments = append $arguments "--gpus=1" }}
{{- $_ := set $limits .Values.gpu.resource 1 }}
{{- else }}
{{- $arguments = append $arguments "--gpus=0" }}
{{- end }}
{{- $pod := include "sumsift.pod" (dict
  "root" . "component" "doctor" "account" "launcher" "restartPolicy" "Never"
  "container" (dict "command" (list "sumsift" "doctor") "args" $arguments)
  "placement" ($onGpu | ternary .Values.gpu.placement .Values.cpu.placement)
  "resources" (dict "requests" (dict "cpu" "500m" "memory" "2Gi") "limits" $limits)
  "scratchGi" .Values.launcher.scratchGi
) | fromYaml }}
{{- $hook := dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation" -}}
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "sumsift.name" . }}-doctor
  namespace: {{ quote .Release.Namespace }}
  {{- merge (dict "annotations" $hook) $pod.metadata | toYaml | nindent 2 }}
spec: {{- toYaml $pod.spec | nindent 2 }}
