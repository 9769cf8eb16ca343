{{- /* The web configuration file, or nothing. helm upgrade --reuse-values leaves out the value web. */}}
{{- define "nodetriage.webConfig" }}
{{- $config := deepCopy ((.Values.web).config | default dict) }}
{{- if (.Values.web).secret }}
{{- $config = merge $config (dict "tls_server_config" (dict "cert_file" "tls.crt" "key_file" "tls.key")) }}
{{- end }}
{{- with $config }}{{ toYaml . }}{{ end }}
{{- end }}

{{- define "nodetriage.scheme" }}
{{- if (include "nodetriage.webConfig" . | fromYaml).tls_server_config }}https{{ else }}http{{ end }}
{{- end }}
