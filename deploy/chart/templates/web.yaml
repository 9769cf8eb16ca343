{{- /* A Secret, since it may hold the hashes of passwords. */}}
{{- with include "nodetriage.webConfig" . }}
apiVersion: v1
kind: Secret
metadata:
  name: nodetriage-web-config
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    app.kubernetes.io/name: nodetriage
data:
  web.yaml: {{ b64enc . }}
{{- end }}
