{{- if and .Values.job .Values.launcher.enabled .Values.matrix.schedule -}}
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "sumsift.metadata" (list . "matrix") | nindent 2 }}
spec:
  schedule: {{ quote .Values.matrix.schedule }}
  {{- with .Values.matrix.timeZone }}
  timeZone: {{ quote . }}
  {{- end }}
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      labels:
        {{- include "sumsift.labels" . | nindent 8 }}
        {{- with .Values.kueue.queueName }}
        kueue.x-k8s.io/queue-name: {{ quote . }}
        {{- end }}
    spec:
      # So that the alert of one failure ends.
      ttlSecondsAfterFinished: 86400
      {{- include "sumsift.jobSpec" . | nindent 6 }}
{{- end }}
