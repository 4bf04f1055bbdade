apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "sumsift.metadata" (list . "launcher") | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "sumsift.name" . }}-launcher
subjects:
  - kind: ServiceAccount
    name: {{ include "sumsift.serviceAccount" (list . "launcher") }}
    namespace: {{ quote .Release.Namespace }}
