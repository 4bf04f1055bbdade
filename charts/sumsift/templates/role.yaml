apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "sumsift.metadata" (list . "launcher") | nindent 2 }}
rules:
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  {{- if eq (include "sumsift.runner" .) "launcher" }}
  - apiGroups: [ray.io]
    resources: [rayjobs]
    verbs: [create, delete, list, watch]
  # For its uid, to make it the RayJobs' owner.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ include "sumsift.name" . | quote }}]
    verbs: [get]
  {{- end }}
