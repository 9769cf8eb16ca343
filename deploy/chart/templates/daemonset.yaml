{{- /* helm upgrade --reuse-values leaves out the defaults that are new. */}}
{{- $scripts := .Values.scripts | default dict }}
{{- $mounted := or $scripts.files $scripts.configMap }}
{{- $web := include "nodetriage.webConfig" . }}
{{- /* The kubelet has neither a client certificate nor a password for its probes. */}}
{{- $probePort := (.Values.web).probePort | default 20261 | int }}
{{- $probed := "port: metrics" }}
{{- if $web }}
{{- if eq $probePort (int .Values.port) }}{{ fail "web.probePort must differ from port" }}{{ end }}
{{- $probed = printf "host: 127.0.0.1, port: %d" $probePort }}
{{- end }}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: nodetriage
  namespace: {{ .Release.Namespace | quote }}
  labels:
    app.kubernetes.io/name: nodetriage
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: nodetriage
  updateStrategy:
    rollingUpdate:
      # With the default of 1, one broken node would stall the rollout.
      maxUnavailable: {{ .Values.maxUnavailable }}
  template:
    metadata:
      labels:
        {{- merge (dict "app.kubernetes.io/name" "nodetriage") .Values.podLabels | toYaml | nindent 8 }}
      {{- $annotations := deepCopy .Values.podAnnotations }}
      {{- /* With a PodMonitor these would get the agent scraped twice. */}}
      {{- if not .Values.podMonitor.enabled }}
      {{- $annotations = merge $annotations (dict "prometheus.io/scrape" "true" "prometheus.io/port" (toString .Values.port)) }}
      {{- if eq (include "nodetriage.scheme" .) "https" }}
      {{- $annotations = merge $annotations (dict "prometheus.io/scheme" "https") }}
      {{- end }}
      {{- end }}
      {{- /* The agent reads its config once, so a change must replace the pods. */}}
      {{- with .Values.config }}
      {{- $annotations = set $annotations "checksum/config" (toYaml . | sha256sum) }}
      {{- end }}
      {{- with $web }}
      {{- $annotations = set $annotations "checksum/web" (sha256sum .) }}
      {{- end }}
      {{- with $annotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ .Values.serviceAccount.name | quote }}
      priorityClassName: {{ .Values.priorityClassName | quote }}
      nodeSelector:
        {{- toYaml .Values.nodeSelector | nindent 8 }}
      tolerations:
        {{- toYaml .Values.tolerations | nindent 8 }}
      {{- with .Values.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      # The node's files are read through /proc/1/root. A hostPath mount would pin the very mounts that are reported.
      hostPID: true
      # It starts, and can be scraped, while the pod network is broken.
      hostNetwork: true
      # The API server is reached by address, so cluster DNS is not needed.
      dnsPolicy: Default
      enableServiceLinks: false
      terminationGracePeriodSeconds: 10
      containers:
        - name: nodetriage
          image: {{ .Values.image | quote }}
          imagePullPolicy: {{ .Values.imagePullPolicy }}
          args: [agent, --host-root=/proc/1/root, "--listen=:{{ .Values.port }}"{{ if .Values.config }}, --config=/etc/nodetriage/config.yaml{{ end }}
            {{- if $web }}, --web.config.file=/etc/nodetriage-web/web.yaml, "--listen-probes=127.0.0.1:{{ $probePort }}"{{ end }}]
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          ports:
            - name: metrics
              containerPort: {{ .Values.port }}
          # HTTP probes need no runtime. Liveness is slow to give up: a sick node may not manage to start the agent again.
          livenessProbe:
            httpGet: {path: /healthz, {{ $probed }}}
            periodSeconds: 30
            timeoutSeconds: 10
            failureThreshold: 10
          # An agent that cannot reach or patch its Node is not Ready, so that nobody trusts its last verdict.
          readinessProbe:
            httpGet: {path: /reportz, {{ $probed }}}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
              # To follow /proc/PID/root, cwd and fd of other processes, and to read files whoever owns them.
              add: [SYS_PTRACE, DAC_READ_SEARCH{{ range $scripts.capabilities }}, {{ quote . }}{{ end }}]
            seccompProfile: {type: RuntimeDefault}
            # The default profiles deny a container every look at the host's processes.
            appArmorProfile: {type: Unconfined}
            seLinuxOptions: {type: spc_t}
          volumeMounts:
            - name: socket
              mountPath: /run/nodetriage
            {{- if .Values.config }}
            - name: config
              mountPath: /etc/nodetriage
              readOnly: true
            {{- end }}
            {{- if $web }}
            - name: web
              mountPath: /etc/nodetriage-web
              readOnly: true
            {{- end }}
            {{- if $mounted }}
            - name: scripts
              mountPath: {{ $scripts.mountPath | default "/scripts" | quote }}
              readOnly: true
            - name: scratch
              mountPath: /tmp
            {{- end }}
      volumes:
        # In memory, so that a full disk does not matter.
        - name: socket
          emptyDir: {medium: Memory, sizeLimit: 1Mi}
        {{- if .Values.config }}
        - name: config
          configMap: {name: nodetriage}
        {{- end }}
        {{- if $web }}
        - name: web
          projected:
            defaultMode: 0400
            sources:
              - secret: {name: nodetriage-web-config}
              {{- with .Values.web.secret }}
              - secret: {name: {{ quote . }}}
              {{- end }}
        {{- end }}
        {{- if $mounted }}
        - name: scripts
          projected:
            defaultMode: 0555
            sources:
              {{- if $scripts.files }}
              - configMap: {name: nodetriage-scripts}
              {{- end }}
              {{- with $scripts.configMap }}
              - configMap: {name: {{ quote . }}}
              {{- end }}
        # A shell writes its here-documents there.
        - name: scratch
          emptyDir: {medium: Memory, sizeLimit: 16Mi}
        {{- end }}
