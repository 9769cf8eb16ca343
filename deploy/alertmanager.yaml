# An example Alertmanager config for deploy/prometheus/rules.yaml. Put your own receivers in. See docs/alerts.md.
route:
  receiver: ticket
  # Without node: a bad image or config rollout breaks many nodes in one way, and that is one page listing them all.
  group_by: [cluster, alertname, code]
  group_wait: 30s
  # A node that joins a group is announced no sooner than this after the last notification.
  group_interval: 15m
  repeat_interval: 24h
  routes:
    - matchers: [severity="critical"]
      receiver: page
      repeat_interval: 4h

# A symptom's alert has the label caused_by while that cause is critical on the same node, and for 5 minutes more.
inhibit_rules:
  - source_matchers: [alertname=~"NodeTriage.+", severity="critical", caused_by=""]
    target_matchers: [alertname=~"NodeTriage.+", caused_by!=""]
    equal: [cluster, node]

receivers:
  - name: page
    webhook_configs:
      - url: http://127.0.0.1:5001/page
  - name: ticket
    webhook_configs:
      - url: http://127.0.0.1:5001/ticket
