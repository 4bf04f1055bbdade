{{- if .Values.monitoring.enabled -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "sumsift.metadata" (list . "") | nindent 2 }}
    {{- with .Values.monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- /* The file's rules are for all releases. Narrowed to this one, no alert fires twice. */}}
  {{- .Files.Get "files/alerts.yaml"
    | replace `namespace!=""` (printf "namespace=%q" .Release.Namespace)
    | replace `release!=""` (printf "release=%q" .Release.Name)
    | replace `".+-(` (printf `"%s-(` (include "sumsift.name" .))
    | fromYaml | toYaml | nindent 2
  }}
{{- end }}
