# See docs/install.md. values.schema.json refuses any other key.

# By tag or digest. A release's chart names its own image; in a checkout, build one with `make image`.
image: ghcr.io/nodetriage/nodetriage:dev
imagePullPolicy: IfNotPresent
imagePullSecrets: []

# The agent's configuration file. See docs/configuration.md. The admission policy follows its conditions.
config: {}

# Programs for config.scripts, which run as root beside the agent. They need an image with a shell; see docs/security.md.
scripts:
  # By file name. Or name a ConfigMap of your own in the release's namespace.
  files: {}
  configMap: ""
  mountPath: /scripts
  # Further capabilities, such as NET_ADMIN for iptables-save.
  capabilities: []

# For metrics and the probes, on each node's own addresses.
port: 20260

# TLS and passwords for that port. See docs/alerts.md.
web:
  # A Secret in the release's namespace, with tls.crt and tls.key. Naming one turns TLS on.
  secret: ""
  # Further keys of Prometheus's web configuration file. A file's name is a key of that Secret.
  config: {}
  # With either of those, the kubelet probes this port instead, on loopback.
  probePort: 20261

serviceAccount:
  # The chart creates it, and its admission policy names it.
  name: nodetriage

# No CPU limit: throttling would slow the agent just when the node logs the most.
resources:
  requests: {cpu: 10m, memory: 40Mi}
  limits: {memory: 128Mi}

# Sick nodes are tainted, and evict other pods.
priorityClassName: system-node-critical
tolerations:
  - operator: Exists
nodeSelector:
  kubernetes.io/os: linux
affinity: {}
maxUnavailable: 10%
podLabels: {}
podAnnotations: {}

# A ResourceQuota for that priority class, without which GKE refuses the pods.
resourceQuota: true
# The SecurityContextConstraints object that the pods may use on OpenShift. Empty grants none.
securityContextConstraints: privileged

# These two need the Prometheus Operator. Its Prometheus usually selects them by a label, such as release.
podMonitor:
  enabled: false
  labels: {}
  interval: 15s
  # As the Prometheus Operator has them. With web.secret, the default trusts its ca.crt, for the name nodetriage.
  tlsConfig: {}
  basicAuth: {}
prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap for Grafana's dashboard sidecar.
dashboard:
  enabled: false
  labels:
    grafana_dashboard: "1"
  # Empty means the release's.
  namespace: ""
