{{/*
A pod template of one container, which meets Pod Security `restricted`. Takes:
  root, component, placement, resources
  account          "launcher", with its token and the release's files, or "ray", with neither
  scratchGi        the size of /tmp
  sharedMemoryGi   that of /dev/shm, if it needs more than a container has anyway
  container        more fields of the container
  restartPolicy
  bare             true for a pod that does not run sumsift, and so gets no credentials or data
*/}}
{{- define "sumsift.pod" -}}
{{- $root := .root -}}
{{- $values := $root.Values -}}
{{- $resources := deepCopy .resources -}}
{{- if not $values.scratch.storageClassName -}}
{{- $resources = merge $resources (dict "requests" (dict "ephemeral-storage" (printf "%dGi" (int .scratchGi)))) -}}
{{- end -}}
metadata:
  labels:
    {{- $own := set (include "sumsift.labels" $root | fromYaml) "app.kubernetes.io/component" .component }}
    {{- merge $own (.placement.labels | default dict) | toYaml | nindent 4 }}
  {{- with .placement.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  serviceAccountName: {{ include "sumsift.serviceAccount" (list $root .account) }}
  automountServiceAccountToken: {{ eq .account "launcher" }}
  enableServiceLinks: false
  {{- with .restartPolicy }}
  restartPolicy: {{ . }}
  {{- end }}
  securityContext:
    runAsNonRoot: true
    seccompProfile: {type: RuntimeDefault}
    fsGroupChangePolicy: OnRootMismatch
    {{- range $field, $id := $values.podSecurityContext }}
    {{- with $id }}
    {{ $field }}: {{ int64 . }}
    {{- end }}
    {{- end }}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- with omit .placement "labels" "annotations" }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  containers:
    - name: {{ .component }}
      image: {{ include "sumsift.image" $root | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      {{- with .container }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      resources: {{- toYaml $resources | nindent 8 }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      terminationMessagePolicy: FallbackToLogsOnError
      env: {{- include "sumsift.env" . | nindent 8 }}
      {{- if and $values.credentials.existingSecret (not .bare) }}
      envFrom:
        - secretRef: {name: {{ quote $values.credentials.existingSecret }}}
      {{- end }}
      volumeMounts:
        {{- $volumes := include "sumsift.volumes" . | fromYamlArray }}
        {{- range $volumes }}
        - {{ pick . "name" "mountPath" "readOnly" | toJson }}
        {{- end }}
  volumes:
    {{- range $volumes }}
    - {{ omit . "mountPath" "readOnly" | toJson }}
    {{- end }}
{{- end }}

{{/* Each volume, with where it is mounted. */}}
{{- define "sumsift.volumes" -}}
{{- $values := .root.Values -}}
- name: scratch
  mountPath: /tmp
  {{- if and $values.scratch.storageClassName (not .bare) }}
  ephemeral:
    volumeClaimTemplate:
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: {{ quote $values.scratch.storageClassName }}
        resources: {requests: {storage: {{ int .scratchGi }}Gi}}
  {{- else }}
  emptyDir: {sizeLimit: {{ int .scratchGi }}Gi}
  {{- end }}
{{- with .sharedMemoryGi }}
- name: shared-memory
  mountPath: /dev/shm
  emptyDir: {medium: Memory, sizeLimit: {{ int . }}Gi}
{{- end }}
{{- if eq .account "launcher" }}
- name: release
  mountPath: /etc/sumsift
  readOnly: true
  configMap: {name: {{ include "sumsift.name" .root | quote }}}
{{- end }}
{{- if not .bare }}
{{- with $values.s3.caConfigMap }}
- name: s3-ca
  mountPath: /etc/s3-ca
  readOnly: true
  configMap: {name: {{ quote . }}}
{{- end }}
{{- with $values.modelCache.existingClaim }}
- name: model-cache
  mountPath: /models
  readOnly: {{ $values.modelCache.offline }}
  persistentVolumeClaim: {claimName: {{ quote . }}}
{{- end }}
{{- range $index, $volume := $values.sharedVolumes }}
- name: shared-{{ $index }}
  mountPath: {{ quote $volume.mountPath }}
  readOnly: {{ $volume.readOnly | default false }}
  persistentVolumeClaim: {claimName: {{ quote $volume.claimName }}}
{{- end }}
{{- end }}
{{- end }}
