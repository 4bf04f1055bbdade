{{- if .Values.monitoring.enabled }}
{{- /* sumsift's own metrics, on the launcher and the heads; and Ray's, on every Ray pod. */}}
{{- range $suffix, $port := dict "sumsift" "sumsift" "ray" "metrics" }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "sumsift.metadata" (list $ $suffix) | nindent 2 }}
    {{- with $.Values.monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels: {{- include "sumsift.selector" $ | nindent 6 }}
  podMetricsEndpoints:
    - port: {{ $port }}
      interval: {{ $.Values.monitoring.interval }}
      relabelings:
        - sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_instance]
          targetLabel: release
{{- end }}
{{- end }}
