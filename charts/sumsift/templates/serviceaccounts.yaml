{{- range $account := list "launcher" "ray" }}
{{- if not (get $.Values.serviceAccounts $account) }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "sumsift.metadata" (list $ $account) | nindent 2 }}
  {{- with $.Values.serviceAccounts.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
{{- end }}
