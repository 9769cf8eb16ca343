# Run by `make rules`.
rule_files: [rules.yaml]
evaluation_interval: 1m

tests:
  - name: a DNS loop warns, pages once CoreDNS fails, and resolves
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="DNSLoop", area="dns", scope="node", severity="warning", confidence="confirmed"}
        values: 1 1 1 stale
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="DNSLoop", area="dns", scope="node", severity="critical", confidence="confirmed"}
        values: _ _ _ 1 1 1 stale
      - series: up{job="nodetriage", node="a"}
        values: 1x10
      - series: nodetriage_verdict{job="nodetriage", node="a", verdict="node"}
        values: 1x10
    alert_rule_test:
      - {eval_time: 0m, alertname: NodeTriageDNS, exp_alerts: []}
      - eval_time: 2m
        alertname: NodeTriageDNS
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: dns, code: DNSLoop, severity: warning}
            exp_annotations:
              summary: "DNSLoop: DNS for pods is at fault on node a."
              command: &findings kubectl get node a -o jsonpath='{.metadata.annotations.nodetriage\.io/findings}'
              description: &status "For the cause and the fix, run: kubectl nodetriage status a"
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/DNSLoop.md
      - eval_time: 5m
        alertname: NodeTriageDNS
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: dns, code: DNSLoop, severity: critical}
            exp_annotations:
              summary: "DNSLoop: DNS for pods is at fault on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/DNSLoop.md
      - {eval_time: 5m, alertname: NodeTriageFinding, exp_alerts: []}
      - {eval_time: 6m, alertname: NodeTriageDNS, exp_alerts: []}

  - name: a suspicion never pages, and two of one code make one alert
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="RuntimeTimeouts", area="runtime", scope="node", severity="critical", confidence="suspected"}
        values: 1x10
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="RuntimeTimeouts", area="runtime", scope="node", severity="warning", confidence="suspected"}
        values: 1x10
    alert_rule_test:
      - eval_time: 2m
        alertname: NodeTriageFinding
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: runtime, code: RuntimeTimeouts, severity: warning}
            exp_annotations:
              summary: "RuntimeTimeouts on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/RuntimeTimeouts.md

  - name: each finding raises exactly one alert, the most severe of its code
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="OrphanedSecretMount", area="mounts", scope="node", severity="critical", confidence="confirmed"}
        values: 1x10
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="PodStuckTerminating", area="mounts", scope="node", severity="critical", confidence="confirmed"}
        values: 1x10
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="FileDescriptorsExhausted", area="limits", scope="node", severity="critical", confidence="confirmed"}
        values: 1x10
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="FileDescriptorsExhausted", area="limits", scope="node", severity="warning", confidence="confirmed"}
        values: 1x10
    alert_rule_test:
      - eval_time: 2m
        alertname: NodeTriageSecretMount
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: mounts, code: OrphanedSecretMount, severity: critical}
            exp_annotations:
              summary: "OrphanedSecretMount: a deleted pod's secret is still mounted on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/OrphanedSecretMount.md
      - eval_time: 2m
        alertname: NodeTriageFileDescriptors
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: limits, code: FileDescriptorsExhausted, severity: critical}
            exp_annotations:
              summary: "FileDescriptorsExhausted: file descriptors or their limit are at fault on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/FileDescriptorsExhausted.md
      - eval_time: 2m
        alertname: NodeTriageFinding
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: mounts, code: PodStuckTerminating, severity: critical}
            exp_annotations:
              summary: "PodStuckTerminating on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/PodStuckTerminating.md

  - name: a failing stage pages, lost cluster DNS is a DNS alert, and a pod's own failure is none
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="NodeFailsPods", area="runtime", scope="node", severity="critical", confidence="confirmed"}
        values: 1x10
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="ClusterDNSUnreachable", area="dns", scope="node", severity="critical", confidence="suspected"}
        values: 1x10
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="PodFailing", area="workload", scope="workload", severity="critical", confidence="confirmed"}
        values: 1x10
    alert_rule_test:
      - eval_time: 2m
        alertname: NodeTriageFinding
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: runtime, code: NodeFailsPods, severity: critical}
            exp_annotations:
              summary: "NodeFailsPods on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/NodeFailsPods.md
      - eval_time: 2m
        alertname: NodeTriageDNS
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: dns, code: ClusterDNSUnreachable, severity: warning}
            exp_annotations:
              summary: "ClusterDNSUnreachable: DNS for pods is at fault on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/ClusterDNSUnreachable.md

  - name: inotify is not descriptors
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="InotifyExhausted", area="limits", scope="node", severity="warning", confidence="confirmed"}
        values: 1x10
    alert_rule_test:
      - {eval_time: 2m, alertname: NodeTriageFileDescriptors, exp_alerts: []}
      - eval_time: 2m
        alertname: NodeTriageFinding
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: limits, code: InotifyExhausted, severity: warning}
            exp_annotations:
              summary: "InotifyExhausted on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/InotifyExhausted.md

  - name: a broken app raises nothing
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="WorkloadCrashLoop", area="workload", scope="workload", severity="critical", confidence="confirmed"}
        values: 1x10
    alert_rule_test:
      - {eval_time: 5m, alertname: NodeTriageFinding, exp_alerts: []}

  - name: an alert holds while the agent is unreachable, and resolves when it says so
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="DNSLoop", area="dns", scope="node", severity="critical", confidence="confirmed"}
        values: 1 1 stale
      - series: up{job="nodetriage", node="a"}
        values: 1 1 0x17 1x5
      - series: nodetriage_verdict{job="nodetriage", node="a", verdict="node"}
        values: 1 1 stale _x17 1x5
    alert_rule_test:
      - eval_time: 19m
        alertname: NodeTriageDNS
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: dns, code: DNSLoop, severity: critical}
            exp_annotations:
              summary: "DNSLoop: DNS for pods is at fault on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/DNSLoop.md
      - {eval_time: 20m, alertname: NodeTriageDNS, exp_alerts: []}

  - name: a finding that had cleared does not come back with a failed scrape
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="DNSLoop", area="dns", scope="node", severity="critical", confidence="confirmed"}
        values: 1 1 stale
      - series: up{job="nodetriage", node="a"}
        values: 1 1 1 0x10
      - series: nodetriage_verdict{job="nodetriage", node="a", verdict="node"}
        values: 1 1 1 stale
    alert_rule_test:
      - {eval_time: 5m, alertname: NodeTriageDNS, exp_alerts: []}

  - name: a blind source warns
    interval: 1m
    input_series:
      - series: nodetriage_source_up{job="nodetriage", node="a", source="journal"}
        values: 0x15
      - series: nodetriage_source_up{job="nodetriage", node="a", source="dns"}
        values: 1x15
    alert_rule_test:
      - {eval_time: 9m, alertname: NodeTriageBlind, exp_alerts: []}
      - eval_time: 10m
        alertname: NodeTriageBlind
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, source: journal, severity: warning}
            exp_annotations:
              summary: "nodetriage cannot read the source journal on node a, so it may miss faults."
              command: *findings
              description: "For what is known of the node, run: kubectl nodetriage status a"
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/alerts.md#nodetriageblind

  - name: a missing agent warns
    interval: 1m
    input_series:
      - series: up{job="nodetriage", node="a"}
        values: 0x15
      - series: up{job="nodetriage", node="b"}
        values: 1x15
    alert_rule_test:
      - {eval_time: 9m, alertname: NodeTriageAgentMissing, exp_alerts: []}
      - eval_time: 10m
        alertname: NodeTriageAgentMissing
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, severity: warning}
            exp_annotations: &missing
              summary: "No nodetriage agent answers on node a. What its annotations say may be out of date."
              command: kubectl get pods -A -l app.kubernetes.io/name=nodetriage -o wide --field-selector spec.nodeName=a
              description: "For what is known of the node, run: kubectl nodetriage status a"
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/alerts.md#nodetriageagentmissing
      - {eval_time: 10m, alertname: NodeTriageNotScraped, exp_alerts: []}

  - name: a missing scrape job warns
    interval: 1m
    input_series:
      - series: up{job="other"}
        values: 1x15
    alert_rule_test:
      - eval_time: 10m
        alertname: NodeTriageNotScraped
        exp_alerts:
          - exp_labels: {job: nodetriage, severity: warning}
            exp_annotations:
              summary: "Prometheus has no nodetriage target, so no other nodetriage alert can fire."
              command: kubectl get daemonsets -A -l app.kubernetes.io/name=nodetriage
              description: "To see the nodes without Prometheus, run: kubectl nodetriage status"
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/alerts.md#nodetriagenotscraped

  - name: a code of the user's own links to the page on rules
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="GPUFellOffBus", area="custom", scope="node", severity="critical", confidence="confirmed"}
        values: 1x10
    alert_rule_test:
      - eval_time: 2m
        alertname: NodeTriageFinding
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, area: custom, code: GPUFellOffBus, severity: critical}
            exp_annotations:
              summary: "GPUFellOffBus on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/rules.md

  - name: with a PodMonitor, an alert outlasts the agent's pod but not the node
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", namespace="ops", instance="a", node="a", code="DNSLoop", area="dns", scope="node", severity="critical", confidence="confirmed"}
        values: 1 1 stale
      - series: nodetriage_verdict{job="nodetriage", namespace="ops", instance="a", node="a", verdict="node"}
        values: 1 1 stale
      - series: up{job="nodetriage", namespace="ops", instance="a", node="a"}
        values: 1 1 stale
      - series: kube_node_info{job="kube-state-metrics", node="a"}
        values: 1x19 stale
    alert_rule_test:
      - eval_time: 19m
        alertname: NodeTriageDNS
        exp_alerts:
          - exp_labels: {job: nodetriage, namespace: ops, instance: a, node: a, area: dns, code: DNSLoop, severity: critical}
            exp_annotations:
              summary: "DNSLoop: DNS for pods is at fault on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/DNSLoop.md
      - {eval_time: 20m, alertname: NodeTriageDNS, exp_alerts: []}

  - name: with a PodMonitor, a Linux node with no target warns while the DaemonSet wants a pod there
    interval: 1m
    input_series:
      - series: up{job="nodetriage", namespace="ops", instance="b", node="b"}
        values: 1x30
      - series: kube_node_info{job="kube-state-metrics", node="a", os_image="Debian GNU/Linux 12 (bookworm)"}
        values: 1x30
      - series: kube_node_info{job="kube-state-metrics", node="b", os_image="Debian GNU/Linux 12 (bookworm)"}
        values: 1x30
      - series: kube_node_info{job="kube-state-metrics", node="c", os_image="Windows Server 2022 Datacenter"}
        values: 1x30
      - series: kube_daemonset_status_desired_number_scheduled{job="kube-state-metrics", namespace="ops", daemonset="nodetriage"}
        values: 2x14 1x15
    alert_rule_test:
      - eval_time: 10m
        alertname: NodeTriageAgentMissing
        exp_alerts:
          - exp_labels: {job: nodetriage, node: a, severity: warning}
            exp_annotations: *missing
      - {eval_time: 15m, alertname: NodeTriageAgentMissing, exp_alerts: []}

  - name: the page has the title and the first step, also once the agent is gone, and a symptom names its cause
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="RuntimeDown", area="runtime", scope="node", severity="critical", confidence="confirmed"}
        values: &brief 1x4 stale
      - series: nodetriage_finding_info{job="nodetriage", node="a", code="RuntimeDown", title="It is down", first_step="Start it."}
        values: *brief
      - series: nodetriage_finding_info{job="nodetriage", node="b", code="RuntimeDown", title="It is down", first_step="Another distribution's way."}
        values: *brief
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="PLEGUnhealthy", area="runtime", scope="node", severity="critical", confidence="confirmed"}
        values: *brief
      - series: nodetriage_finding_caused_by{job="nodetriage", node="a", code="PLEGUnhealthy", caused_by="RuntimeDown"}
        values: *brief
      - series: nodetriage_verdict{job="nodetriage", node="a", verdict="node"}
        values: *brief
      - series: up{job="nodetriage", node="a"}
        values: 1x4 0x30
    alert_rule_test:
      - eval_time: 2m
        alertname: NodeTriageFinding
        exp_alerts: &causeAndSymptom
          - exp_labels: {job: nodetriage, node: a, area: runtime, code: RuntimeDown, severity: critical}
            exp_annotations:
              summary: "RuntimeDown on node a. It is down."
              command: *findings
              description: "First step: Start it.\nFor the cause and the fix, run: kubectl nodetriage status a"
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/RuntimeDown.md
          - exp_labels: {job: nodetriage, node: a, area: runtime, code: PLEGUnhealthy, severity: critical, caused_by: RuntimeDown}
            exp_annotations:
              summary: "PLEGUnhealthy on node a."
              command: *findings
              description: *status
              runbook_url: https://github.com/nodetriage/nodetriage/blob/main/docs/codes/PLEGUnhealthy.md
      - {eval_time: 30m, alertname: NodeTriageFinding, exp_alerts: *causeAndSymptom}

  - name: a silence holds back one node's alert until it is lifted, or until it expires even if a new agent cannot read it
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="lifted", code="DNSLoop", area="dns", scope="node", severity="critical", confidence="confirmed"}
        values: 1x30
      - series: nodetriage_finding_silenced{job="nodetriage", node="lifted", code="DNSLoop"}
        values: _ _ _ 1x6 stale
      - series: nodetriage_silence_end_timestamp_seconds{job="nodetriage", node="lifted", code="DNSLoop"}
        values: _ _ _ 3600x6 stale
      - series: nodetriage_source_up{job="nodetriage", node="lifted", source="node"}
        values: 1x30
      - series: up{job="nodetriage", node="lifted"}
        values: 1x30
      - series: nodetriage_finding_active{job="nodetriage", node="blind", code="DNSLoop", area="dns", scope="node", severity="critical", confidence="confirmed"}
        values: 1x4 stale _ _ 1x30
      - series: nodetriage_finding_silenced{job="nodetriage", node="blind", code="DNSLoop"}
        values: 1x4 stale
      - series: nodetriage_silence_end_timestamp_seconds{job="nodetriage", node="blind", code="DNSLoop"}
        values: 1200x4 stale
      - series: nodetriage_verdict{job="nodetriage", node="blind", verdict="node"}
        values: 1x4 stale _ _ 1x30
      - series: nodetriage_source_up{job="nodetriage", node="blind", source="node"}
        values: 1x4 stale _ _ 0x30
      - series: up{job="nodetriage", node="blind"}
        values: 1x4 0 0 0 1x30
    promql_expr_test:
      - {eval_time: 2m, expr: &paging 'count by (node) (ALERTS{alertname="NodeTriageDNS"})', exp_samples: [&lifted {labels: '{node="lifted"}', value: 1}]}
      - {eval_time: 3m, expr: *paging, exp_samples: []}
      - {eval_time: 9m, expr: *paging, exp_samples: []}
      - {eval_time: 19m, expr: *paging, exp_samples: [*lifted]}
      - {eval_time: 22m, expr: *paging, exp_samples: [*lifted, {labels: '{node="blind"}', value: 1}]}

  - name: a cause that never lasts long enough to page does not keep its symptom from paging
    interval: 1m
    input_series:
      - series: nodetriage_finding_active{job="nodetriage", node="a", code="KubeletDown", area="kubelet", scope="node", severity="critical", confidence="confirmed"}
        values: 1x10
      - series: nodetriage_finding_caused_by{job="nodetriage", node="a", code="KubeletDown", caused_by="RuntimeDown"}
        values: 1 stale 1 stale 1 stale 1 stale 1 stale
    promql_expr_test:
      - {eval_time: 7m, expr: 'count(ALERTS{code="KubeletDown", alertstate="firing"})', exp_samples: [{labels: "{}", value: 1}]}
