{{- $runner := include "sumsift.runner" . }}
{{- if and $runner .Values.launcher.enabled (not .Values.matrix.schedule) -}}
apiVersion: batch/v1
kind: Job
# A Job cannot be changed, so each revision has its own.
metadata: {{- include "sumsift.metadata" (list . (printf "%s-%d" $runner .Release.Revision)) | nindent 2 }}
    {{- if and (eq $runner "matrix") .Values.kueue.queueName }}
    kueue.x-k8s.io/queue-name: {{ quote .Values.kueue.queueName }}
    {{- end }}
spec: {{- include "sumsift.jobSpec" . | nindent 2 }}
{{- end }}
