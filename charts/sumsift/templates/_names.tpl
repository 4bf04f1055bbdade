{{/*
Starts every name. A RayJob's must be a DNS-1035 label of at most 47 characters, and the launcher
adds up to 23, so a release name that does not fit is cut and given a hash.
*/}}
{{- define "sumsift.name" -}}
{{- if regexMatch "^[a-z][-a-z0-9]{0,23}$" .Release.Name -}}
{{ .Release.Name }}
{{- else -}}
{{ regexReplaceAll "^([0-9])" .Release.Name "r${1}" | replace "." "-" | trunc 17 }}-{{ sha256sum .Release.Name | trunc 6 }}
{{- end -}}
{{- end }}

{{/* Not app.kubernetes.io/name, which KubeRay sets on its pods and selects them by. */}}
{{- define "sumsift.selector" -}}
app.kubernetes.io/part-of: sumsift
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sumsift.labels" -}}
{{ include "sumsift.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* Takes the root and a suffix, which may be empty. */}}
{{- define "sumsift.metadata" -}}
{{- $root := first . -}}
name: {{ list (include "sumsift.name" $root) (last .) | compact | join "-" | quote }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "sumsift.labels" $root | nindent 2 }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{/* Takes the root, and "launcher" or "ray". */}}
{{- define "sumsift.serviceAccount" -}}
{{- $root := first . -}}
{{ get $root.Values.serviceAccounts (last .) | default (printf "%s-%s" (include "sumsift.name" $root) (last .)) | quote }}
{{- end }}

{{- define "sumsift.image" -}}
{{- with .Values.image -}}
{{ required "Set image.repository to where you pushed the image." .repository }}
{{- if .digest }}@{{ .digest }}
{{- else if kindIs "string" .tag }}:{{ required "Set image.tag, or image.digest." .tag }}
{{- else }}:{{ int64 .tag }}
{{- end }}
{{- end -}}
{{- end }}

{{/* "matrix" or "launcher": the pod that runs this release's job. Empty without a job. */}}
{{- define "sumsift.runner" -}}
{{- if .Values.job -}}
{{ hasKey (fromYaml .Values.job) "matrix" | ternary "matrix" "launcher" }}
{{- end -}}
{{- end }}
