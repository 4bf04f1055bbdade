{{- if .Values.monitoring.dashboard -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "sumsift.metadata" (list . "dashboard") | nindent 2 }}
    grafana_dashboard: "1"
data:
  sumsift.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
