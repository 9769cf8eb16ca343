{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: nodetriage
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (dict "app.kubernetes.io/name" "nodetriage") .Values.podMonitor.labels | toYaml | nindent 4 }}
# Not a ServiceMonitor: a failing node makes its agent unready, and that is when it must be scraped.
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: nodetriage
  podMetricsEndpoints:
    - port: metrics
      interval: {{ .Values.podMonitor.interval }}
      {{- if eq (include "nodetriage.scheme" .) "https" }}
      scheme: https
      {{- /* One certificate cannot name every node's address. */}}
      {{- $trust := dict "serverName" "nodetriage" }}
      {{- with .Values.web.secret }}
      {{- $trust = set $trust "ca" (dict "secret" (dict "name" . "key" "ca.crt")) }}
      {{- end }}
      tlsConfig:
        {{- .Values.podMonitor.tlsConfig | default $trust | toYaml | nindent 8 }}
      {{- end }}
      {{- with .Values.podMonitor.basicAuth }}
      basicAuth:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      relabelings:
        - {action: replace, targetLabel: job, replacement: nodetriage}
        - {action: replace, targetLabel: node, sourceLabels: [__meta_kubernetes_pod_node_name]}
        - {action: replace, targetLabel: instance, sourceLabels: [__meta_kubernetes_pod_node_name]}
        # With the pod's name in them, every rollout would resolve each alert and raise it anew.
        - {action: labeldrop, regex: pod|container|endpoint}
{{- end }}
