{{/* A pod's variables. Takes what sumsift.pod does. */}}
{{- define "sumsift.env" -}}
{{- $values := .root.Values -}}
- {name: HOME, value: /tmp}
- {name: RAY_USAGE_STATS_ENABLED, value: "0"}
{{- if not .bare }}
{{- $given := list }}
{{- range $values.env }}
{{- $given = append $given .name }}
{{- end }}
{{- $own := dict
  "SUMSIFT_LOG_FORMAT" $values.logFormat
  "SUMSIFT_METRICS_ADDRESS" "0.0.0.0:9090"
  "AWS_ENDPOINT_URL" $values.s3.endpoint
  "AWS_REGION" $values.s3.region
  "AWS_CA_BUNDLE" (and $values.s3.caConfigMap "/etc/s3-ca/ca.crt")
  "AWS_EC2_METADATA_DISABLED" (not $values.credentials.instanceRole | toString)
  "HF_HUB_CACHE" (and $values.modelCache.existingClaim "/models")
  "HF_HUB_OFFLINE" (and $values.modelCache.offline "1")
}}
{{- range $name, $value := $own }}
{{- if and $value (not (has $name $given)) }}
- {name: {{ $name }}, value: {{ quote $value }}}
{{- end }}
{{- end }}
{{- if has .component (list "launcher" "matrix") }}
- name: SUMSIFT_JOB_NAME
  valueFrom: {fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/job-name']"}}
- name: SUMSIFT_JOB_UID
  valueFrom: {fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/controller-uid']"}}
{{- end }}
{{- range $values.env }}
- {{ toJson . }}
{{- end }}
{{- end }}
{{- end }}

{{/* The arguments that name the job and the release, as a JSON list. */}}
{{- define "sumsift.arguments" -}}
{{- $arguments := list "--release=/etc/sumsift/release.yaml" -}}
{{- if .Values.job -}}
{{- $arguments = prepend $arguments "/etc/sumsift/job.yaml" -}}
{{- $changes := .Values.overrides -}}
{{- with .Values.store -}}
{{- $changes = append $changes (printf "store=%s" (quote .)) -}}
{{- end -}}
{{- range $changes -}}
{{- /* Kubernetes would read $(NAME) as a variable. */ -}}
{{- $arguments = append $arguments (printf "--set=%s" . | replace "$" "$$") -}}
{{- end -}}
{{- end -}}
{{ toJson $arguments }}
{{- end }}
