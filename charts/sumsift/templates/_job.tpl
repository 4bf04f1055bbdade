{{/* The spec of the Job that runs `sumsift launch`: the launcher, or a matrix job's one pod. */}}
{{- define "sumsift.jobSpec" -}}
{{- $runner := include "sumsift.runner" . -}}
{{- $arguments := include "sumsift.arguments" . | fromJsonArray -}}
{{- if eq $runner "matrix" -}}
{{- $arguments = append $arguments "--set=device=cpu" -}}
{{- end -}}
{{- $container := dict
  "command" (list "sumsift" "launch" "--reason-file=/dev/termination-log")
  "args" $arguments
  "ports" (list (dict "name" "sumsift" "containerPort" 9090))
-}}
{{- $own := get .Values $runner -}}
backoffLimit: {{ int .Values.launcher.backoffLimit }}
podFailurePolicy:
  rules:
    - action: Ignore
      onPodConditions:
        - {type: DisruptionTarget, status: "True"}
    # The input or settings are wrong, and would be again.
    - action: FailJob
      onExitCodes: {containerName: {{ $runner }}, operator: In, values: [2]}
template:
  {{- include "sumsift.pod" (dict
    "root" . "component" $runner "account" "launcher" "restartPolicy" "Never" "container" $container
    "placement" $own.placement "resources" $own.resources "scratchGi" $own.scratchGi
    "sharedMemoryGi" (eq $runner "matrix" | ternary 1 0)
  ) | nindent 2 }}
{{- end }}
