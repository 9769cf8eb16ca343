# Alerts on what nodetriage finds. They need the labels job="nodetriage" and node, which the shipped scrape job and
# the PodMonitor both set. Only severity="critical" is meant to page. See docs/alerts.md.
groups:
  - name: nodetriage
    rules:
      # One series for each node and code. It is critical only if the finding is both critical and confirmed.
      # The last clause keeps what was known while the node exists and its agent gives no verdict: a node that gets
      # too sick to answer must not resolve its own alert. A PodMonitor's target goes with its pod, so there it is
      # kube-state-metrics that says whether the node exists.
      - record: node_code:nodetriage_finding_active:max
        expr: |
          max without (scope, confidence) (
            nodetriage_finding_active{scope="node", severity="critical", confidence="confirmed"}
          )
          or ignoring (severity)
          label_replace(
            max without (scope, confidence, severity) (nodetriage_finding_active{scope="node"}),
            "severity", "warning", "", ""
          )
          or ignoring (severity)
          (
            node_code:nodetriage_finding_active:max
            and on (cluster, node) (up{job="nodetriage"} or kube_node_info)
            unless on (cluster, node) nodetriage_verdict
          )

      # Kept in the same way until an agent reads its Node again, so that losing either does not end a silence.
      - record: node_code:nodetriage_silence_end_timestamp_seconds:max
        expr: |
          max by (cluster, node, code) (nodetriage_silence_end_timestamp_seconds)
          or
          (
            node_code:nodetriage_silence_end_timestamp_seconds:max
            and on (cluster, node) (up{job="nodetriage"} or kube_node_info)
            unless on (cluster, node) nodetriage_source_up{source="node"} == 1
          )

      # A change of this label restarts the symptom's wait. So it stays for a while, or a cause that comes and goes would
      # keep both alerts from ever firing.
      - record: node_code:nodetriage_finding_caused_by:max
        expr: |
          topk by (cluster, node, code) (1, max by (cluster, node, code, caused_by) (last_over_time(nodetriage_finding_caused_by[5m])))
          or on (cluster, node, code)
          (
            node_code:nodetriage_finding_caused_by:max
            and on (cluster, node) (up{job="nodetriage"} or kube_node_info)
            unless on (cluster, node) nodetriage_verdict
          )

      # What the alerts fire on: the findings that are not silenced. The symptom of a cause that pages has the label
      # caused_by, by which Alertmanager inhibits it.
      - record: node_code:nodetriage_finding_alerting:max
        expr: |
          (
            node_code:nodetriage_finding_active:max
            * on (cluster, node, code) group_left (caused_by) node_code:nodetriage_finding_caused_by:max
            or on (cluster, node, code) node_code:nodetriage_finding_active:max
          )
          unless on (cluster, node, code)
          (nodetriage_finding_silenced or node_code:nodetriage_silence_end_timestamp_seconds:max > time())

      # The title and the first step are looked up, not joined: as labels, a change of wording would raise the alert anew.
      - alert: NodeTriageDNS
        expr: node_code:nodetriage_finding_alerting:max{area="dns"}
        for: 1m
        annotations:
          summary: |-
            {{ $labels.code }}: DNS for pods is at fault on node {{ $labels.node }}.
            {{- with printf "last_over_time(nodetriage_finding_info{cluster=%q, node=%q, code=%q}[1d])" $labels.cluster $labels.node $labels.code | query }} {{ first . | label "title" }}.{{ end }}
          command: &findings >-
            kubectl get node {{ $labels.node }} -o jsonpath='{.metadata.annotations.nodetriage\.io/findings}'
          description: &status |-
            {{ with printf "last_over_time(nodetriage_finding_info{cluster=%q, node=%q, code=%q}[1d])" $labels.cluster $labels.node $labels.code | query }}First step: {{ first . | label "first_step" }}
            {{ end }}For the cause and the fix, run: kubectl nodetriage status {{ $labels.node }}
          runbook_url: &runbook https://github.com/nodetriage/nodetriage/blob/main/docs/codes/{{ $labels.code }}.md

      - alert: NodeTriageSecretMount
        expr: node_code:nodetriage_finding_alerting:max{code="OrphanedSecretMount"}
        for: 1m
        annotations:
          summary: |-
            {{ $labels.code }}: a deleted pod's secret is still mounted on node {{ $labels.node }}.
            {{- with printf "last_over_time(nodetriage_finding_info{cluster=%q, node=%q, code=%q}[1d])" $labels.cluster $labels.node $labels.code | query }} {{ first . | label "title" }}.{{ end }}
          command: *findings
          description: *status
          runbook_url: *runbook

      - alert: NodeTriageFileDescriptors
        expr: node_code:nodetriage_finding_alerting:max{code=~"FileDescriptor.*|FileLimit.*"}
        for: 1m
        annotations:
          summary: |-
            {{ $labels.code }}: file descriptors or their limit are at fault on node {{ $labels.node }}.
            {{- with printf "last_over_time(nodetriage_finding_info{cluster=%q, node=%q, code=%q}[1d])" $labels.cluster $labels.node $labels.code | query }} {{ first . | label "title" }}.{{ end }}
          command: *findings
          description: *status
          runbook_url: *runbook

      # Whatever the rules above leave, so that a new code needs no new rule.
      - alert: NodeTriageFinding
        expr: node_code:nodetriage_finding_alerting:max{area!="dns", code!~"OrphanedSecretMount|FileDescriptor.*|FileLimit.*"}
        for: 1m
        annotations:
          summary: |-
            {{ $labels.code }} on node {{ $labels.node }}.
            {{- with printf "last_over_time(nodetriage_finding_info{cluster=%q, node=%q, code=%q}[1d])" $labels.cluster $labels.node $labels.code | query }} {{ first . | label "title" }}.{{ end }}
          command: *findings
          description: *status
          # Codes from the configuration file have no page.
          runbook_url: >-
            https://github.com/nodetriage/nodetriage/blob/main/docs/{{ if eq $labels.area "custom" }}rules{{ else }}codes/{{ $labels.code }}{{ end }}.md

      - alert: NodeTriageBlind
        expr: nodetriage_source_up == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "nodetriage cannot read the source {{ $labels.source }} on node {{ $labels.node }}, so it may miss faults."
          command: *findings
          description: &known "For what is known of the node, run: kubectl nodetriage status {{ $labels.node }}"
          runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/alerts.md#nodetriageblind

      # A PodMonitor has no target for a pod that never started. So while there are fewer targets than the DaemonSet
      # wants pods, the second clause names the nodes that have none.
      - alert: NodeTriageAgentMissing
        expr: |
          max by (cluster, job, node) (up{job="nodetriage"}) == 0
          or
          label_replace(max by (cluster, node) (kube_node_info{os_image!~"Windows.*"}), "job", "nodetriage", "", "")
          unless on (cluster, node) up{job="nodetriage"}
          and on (cluster) (
            max by (cluster) (kube_daemonset_status_desired_number_scheduled{daemonset="nodetriage"})
            > count by (cluster) (up{job="nodetriage"})
          )
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "No nodetriage agent answers on node {{ $labels.node }}. What its annotations say may be out of date."
          command: kubectl get pods -A -l app.kubernetes.io/name=nodetriage -o wide --field-selector spec.nodeName={{ $labels.node }}
          description: *known
          runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/alerts.md#nodetriageagentmissing

      - alert: NodeTriageNotScraped
        expr: absent(up{job="nodetriage"})
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Prometheus has no nodetriage target, so no other nodetriage alert can fire.
          command: kubectl get daemonsets -A -l app.kubernetes.io/name=nodetriage
          description: "To see the nodes without Prometheus, run: kubectl nodetriage status"
          runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/alerts.md#nodetriagenotscraped
