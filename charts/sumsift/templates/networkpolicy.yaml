{{- if .Values.networkPolicy.enabled -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "sumsift.metadata" (list . "") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "sumsift.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    # Ray and NCCL choose their ports as they go.
    - from:
        - podSelector:
            matchLabels: {{- include "sumsift.selector" . | nindent 14 }}
    - from: {{- toYaml .Values.networkPolicy.dashboardFrom | nindent 8 }}
      ports:
        - {port: 8265}
    {{- with .Values.networkPolicy.metricsFrom }}
    - from: {{- toYaml . | nindent 8 }}
      ports:
        - {port: 8080}
        - {port: 9090}
    {{- end }}
  egress:
    - to:
        - podSelector:
            matchLabels: {{- include "sumsift.selector" . | nindent 14 }}
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
    {{- with .Values.s3.endpoint }}
    {{- $address := urlParse . }}
    - ports:
        - port: {{ regexFind ":[0-9]+$" $address.host | trimPrefix ":" | default (eq $address.scheme "http" | ternary 80 443) }}
    {{- end }}
    {{- if .Values.credentials.instanceRole }}
    - to:
        - ipBlock: {cidr: 169.254.169.254/32}
      ports:
        - {port: 80}
    {{- end }}
    {{- with .Values.networkPolicy.egress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
