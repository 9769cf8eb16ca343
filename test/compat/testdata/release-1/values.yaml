# Every key of the chart, each with a value that is not its default.
image: registry.example.com/triage:1
imagePullPolicy: Never
imagePullSecrets: [{name: pull-secret}]
config:
  condition: false
  thresholds: {usagePercent: 60, diskPercent: 85, teardownGrace: 5m, crashLoopWorkloads: 4, quiet: 90s}
  disabled: [PLEGUnhealthy]
  severities: {DNSLoop: critical}
  codes:
    - code: LicenceLost
      area: custom
      severity: warning
      drain: true
      title: A licence server does not answer
      explanation: Jobs wait until it does.
      runbook: https://wiki.example.com/licences
      summary: '{{server}} does not answer.'
      fix: Restart it.
      confirm: ping -c1 {{server}}
      rules:
        - from: [daemon]
          match: 'licence server (?P<server>\w+) is silent'
          unless: during maintenance
          attributed: true
          recovery: false
          live: true
          after: 'checkout failed: '
          count: 3
          for: 1m30s
          repeats: 2
          subject: '{{server}}'
          summary: '{{server}} is silent.'
          fix: Restart {{server}}.
          severity: critical
          confidence: suspected
          examples: ['checkout failed: licence server lic1 is silent']
          counterexamples: [licence server lic1 is back]
port: 20999
serviceAccount: {name: triage-agent}
resources:
  requests: {cpu: 17m, memory: 47Mi}
  limits: {cpu: 2, memory: 257Mi}
priorityClassName: diagnostics
tolerations: [{key: pool, operator: Equal, value: gpu, effect: NoExecute, tolerationSeconds: 77}]
nodeSelector: {pool: gpu}
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}]
  podAffinity:
    requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack}]
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: row}]
maxUnavailable: 7
podLabels: {team: platform}
podAnnotations: {example.com/owner: platform}
podMonitor: {enabled: true, labels: {release: scraper}, interval: 47s}
prometheusRule: {enabled: true, labels: {release: alerter}}
dashboard: {enabled: true, labels: {folder: nodes}, namespace: grafana}
global: {ignored: true}
