{{- /* What the schema cannot say, or cannot explain. This renders nothing. */ -}}
{{- $_ := include "sumsift.image" . -}}
{{- if not (or .Values.job .Values.rayCluster.enabled) -}}
{{- fail "Give a job file with --set-file job=job.yaml, or set rayCluster.enabled." -}}
{{- end -}}
{{- if and .Values.matrix.schedule (ne (include "sumsift.runner" .) "matrix") -}}
{{- fail "matrix.schedule is set, but the job file has no matrix section. Leave it out." -}}
{{- end -}}
{{- if and .Values.modelCache.offline (not .Values.modelCache.existingClaim) -}}
{{- fail "modelCache.offline needs modelCache.existingClaim: a claim with what `sumsift fetch` gathered." -}}
{{- end -}}
{{- if and .Values.rayCluster.enabled (not .Values.rayCluster.cpuPods) (not (and .Values.gpu.enabled .Values.rayCluster.gpuPods)) -}}
{{- fail "The standing cluster would have no workers. Set rayCluster.cpuPods, or rayCluster.gpuPods with gpu.enabled." -}}
{{- end -}}
{{- $passwordInAddress := "://[^/\\s:@]+:[^/\\s@]+@|X-Amz-Signature=" -}}
{{- if regexMatch $passwordInAddress (append .Values.overrides .Values.job | join "\n") -}}
{{- fail "The job has an address with a password or a signature in it, which a ConfigMap would show. Use s3:// and credentials.existingSecret." -}}
{{- end -}}
{{- range .Values.env -}}
{{- if and .value (or (regexMatch "SECRET|PASSWORD|_(TOKEN|KEY|KEY_ID)$" .name) (regexMatch $passwordInAddress .value)) -}}
{{- fail (printf "env has a value for %s, which every manifest would show. Use credentials.existingSecret, or valueFrom." .name) -}}
{{- end -}}
{{- end -}}
