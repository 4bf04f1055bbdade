{{- $writable := list }}
{{- range .Values.sharedVolumes }}
{{- if not .readOnly }}
{{- $writable = append $writable .mountPath }}
{{- end }}
{{- end }}
{{- /* Helm deletes "<no value>" from what it renders, and YAML changes unprintable characters. */}}
{{- $staysText := not (regexMatch `<no value>|\x{FFFD}|[^\t\n\r\pL\pM\pN\pP\pS\p{Zs}]` .Values.job) -}}
# It keeps its name across revisions and owns the RayJobs, so only uninstalling removes them.
apiVersion: v1
kind: ConfigMap
metadata: {{- include "sumsift.metadata" (list . "") | nindent 2 }}
data:
  release.yaml: |
    name: {{ include "sumsift.name" . | quote }}
    namespace: {{ quote .Release.Namespace }}
    shared_folders: {{ toJson $writable }}
    max_parallel: {{ int .Values.launcher.maxParallel }}
    retries: {{ int .Values.launcher.retries }}
    retry_seconds: {{ int .Values.launcher.retrySeconds }}
    poll_seconds: {{ int .Values.launcher.pollSeconds }}
    patience_seconds: {{ int .Values.launcher.patienceSeconds }}
    rayjob: {{- include "sumsift.rayjob" . | nindent 6 }}
{{- if $staysText }}
  job.yaml: {{ quote .Values.job }}
{{- else }}
binaryData:
  job.yaml: {{ b64enc .Values.job }}
{{- end }}
