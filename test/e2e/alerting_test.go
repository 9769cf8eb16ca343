//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

// The first is the one that harness.Monitor starts.
const scrapeJobPrometheus, podMonitorPrometheus = "127.0.0.1:9090", "127.0.0.1:9091"

// operatorJob ends with the job that the Prometheus Operator makes of a PodMonitor, up to the PodMonitor's own relabelings.
const operatorJob = `
global: {evaluation_interval: 5s}
rule_files: [rules.yaml]
scrape_configs:
  - {job_name: kube-state-metrics, scrape_interval: 5s, static_configs: [{targets: ["` + harness.StateMetrics + `"]}]}
  - job_name: podMonitor/ops/nodetriage/0
    scrape_interval: %s
    kubernetes_sd_configs:
      - role: pod
        kubeconfig_file: /etc/kubernetes/super-admin.conf
        namespaces: {names: [ops]}
        selectors: [{role: pod, label: %q}]
    relabel_configs:
      - {action: drop, source_labels: [__meta_kubernetes_pod_phase], regex: (Failed|Succeeded)}
      - {action: keep, source_labels: [__meta_kubernetes_pod_container_port_name], regex: %[3]q}
      - {source_labels: [__meta_kubernetes_namespace], target_label: namespace}
      - {source_labels: [__meta_kubernetes_pod_container_name], target_label: container}
      - {source_labels: [__meta_kubernetes_pod_name], target_label: pod}
      - {target_label: job, replacement: ops/nodetriage}
      - {target_label: endpoint, replacement: %[3]q}
`

// scrapeAsPodMonitor does the operator's work: it starts or reloads a Prometheus from the installed PodMonitor and PrometheusRule.
func scrapeAsPodMonitor(n *harness.Node) {
	var monitor struct {
		Selector            struct{ MatchLabels harness.Labels }
		PodMetricsEndpoints [1]struct {
			Port, Interval, Scheme string
			TLSConfig              struct {
				ServerName string
				CA, Cert   struct{ Secret secretKey }
				KeySecret  secretKey
			}
			Relabelings []json.RawMessage
		}
	}
	n.Check("the PodMonitor is read", json.Unmarshal([]byte(n.Sh("kubectl -n ops get podmonitor nodetriage -o jsonpath={.spec}")), &monitor))
	endpoint := monitor.PodMetricsEndpoints[0]
	config := fmt.Sprintf(operatorJob, endpoint.Interval, strings.Trim(monitor.Selector.MatchLabels.String(), "{}"), endpoint.Port)
	for _, relabeling := range endpoint.Relabelings {
		config += "      - " + strings.NewReplacer("sourceLabels", "source_labels", "targetLabel", "target_label").Replace(string(relabeling)) + "\n"
	}
	if tls := endpoint.TLSConfig; endpoint.Scheme != "" {
		config += fmt.Sprintf("    scheme: %s\n    tls_config: {server_name: %s, ca_file: %s, cert_file: %s, key_file: %s}\n",
			endpoint.Scheme, tls.ServerName, tls.CA.Secret.file(n), tls.Cert.Secret.file(n), tls.KeySecret.file(n))
	}
	n.WriteFile("/etc/operator/prometheus.yaml", config)
	n.Sh(`
		kubectl -n ops get prometheusrule nodetriage -o jsonpath={.spec} >/etc/operator/rules.yaml
		systemctl kill -s HUP prometheus-operated || systemd-run -u prometheus-operated prometheus --config.file=/etc/operator/prometheus.yaml \
			--web.listen-address=` + podMonitorPrometheus + ` --storage.tsdb.path=/var/lib/prometheus/operated`)
}

type secretKey struct{ Name, Key string }

// file puts the key's value in a file on the node, and returns its path.
func (s secretKey) file(n *harness.Node) string {
	path := "/etc/operator/" + s.Name + "-" + s.Key
	n.Sh(fmt.Sprintf(`kubectl -n ops get secret %s -o go-template='{{index .data %q | base64decode}}' >%s`, s.Name, s.Key, path))
	return path
}

// tlsValues ask for a client certificate, which the kubelet's probes do not have. The certificates are borrowed from the control plane.
const tlsValues = `
web:
  secret: agent-tls
  config: {tls_server_config: {client_auth_type: RequireAndVerifyClientCert, client_ca_file: ca.crt}}
podMonitor:
  tlsConfig:
    serverName: kubernetes
    ca: {secret: {name: agent-tls, key: ca.crt}}
    cert: {secret: {name: scraper, key: tls.crt}}
    keySecret: {name: scraper, key: tls.key}
`

func scrapedOverTLS(n *harness.Node) {
	n.WriteFile("/root/tls.yaml", tlsValues)
	n.Sh(`cd /etc/kubernetes/pki
		kubectl -n ops create secret generic agent-tls --from-file=ca.crt --from-file=tls.crt=apiserver.crt --from-file=tls.key=apiserver.key
		kubectl -n ops create secret tls scraper --cert=apiserver-kubelet-client.crt --key=apiserver-kubelet-client.key
		helm upgrade triage ` + releasedChart + ` -n ops -f /root/values.yaml -f /root/changed.yaml -f /root/tls.yaml --wait`)
	n.WaitForPods("app.kubernetes.io/name=nodetriage", 1)
	scrapeAsPodMonitor(n)
	n.Eventually("Prometheus scrapes it", succeeds(n, "curl -fsS http://"+podMonitorPrometheus+`/api/v1/targets?state=active |
			grep -q '"scrapeUrl":"https://[^}]*"health":"up"'`))
	for _, url := range []string{"http://" + harness.IP + ":20260/metrics", "https://" + harness.IP + ":20260/metrics", "http://127.0.0.1:20261/metrics", "http://" + harness.IP + ":20261/healthz"} {
		if out, err := n.TrySh("curl -fksS " + url); err == nil {
			n.Fatalf("without a certificate, %s gives %.100s", url, out)
		}
	}
	n.Sh("curl -fsS http://127.0.0.1:20261/healthz")
}

func has(n *harness.Node, expr string) func() error {
	return func() error {
		_, err := query(n, podMonitorPrometheus, expr)
		return err
	}
}

// missingAgentIsNamed has the DaemonSet want a pod on a Node that has no kubelet. Only kube-state-metrics knows of that Node.
func missingAgentIsNamed(n *harness.Node) {
	const missing = `ALERTS{alertname="NodeTriageAgentMissing", node="%s"}`
	n.Eventually("a Node that is to have no agent raises nothing", has(n, `kube_node_info{node="worker-2"} unless on (node) `+fmt.Sprintf(missing, "worker-2")))
	n.Sh("kubectl label node worker-2 kubernetes.io/os=linux")
	n.Eventually("the alert names it, and no other", has(n, fmt.Sprintf(missing+" unless on () "+missing, "worker-2", harness.Name)))
	// The DaemonSet may yet make one more pod for it, which the control plane collects within a minute.
	n.Sh("kubectl delete node worker-2; kubectl -n ops delete pods --field-selector spec.nodeName=worker-2 --force")
}

func alertLastsWhileTheNodeDoes(n *harness.Node) {
	const alert = `ALERTS{code="FreshNode", node="` + harness.Name + `"}`
	n.Eventually("the alert holds with no target", has(n, alert+` and on () absent(up{job="nodetriage"}) and on () absent(up{job="nodetriage"} offset 10s)`))
	n.Sh("kubectl delete node " + harness.Name)
	n.Eventually("it resolves", has(n, "absent("+alert+")"))
}

func alertsAndDashboard(n *harness.Node, prometheus string) {
	n.Eventually("Prometheus raises the finding, by node and not by pod", func() error {
		_, err := query(n, prometheus,
			`ALERTS{alertname="NodeTriageFinding", code="FreshNode", severity="critical", job="nodetriage", node="`+harness.Name+`", pod=""}`)
		return err
	})
	dashboardQueries(n, prometheus)
}

// unreadyAgentIsScraped marks the agent as the control plane does when a kubelet has died.
func unreadyAgentIsScraped(n *harness.Node) {
	n.Sh(`
		systemctl stop kubelet
		kubectl -n ops patch $(kubectl -n ops get pods -o name --field-selector spec.nodeName=` + harness.Name + `) --subresource=status \
			-p '{"status": {"conditions": [{"type": "Ready", "status": "False"}]}}'`)
	defer n.Sh("systemctl start kubelet")
	n.Eventually("discovery has seen it, and the target is up", succeeds(n, "curl -fsS http://"+podMonitorPrometheus+`/api/v1/targets?state=active |
			grep '"__meta_kubernetes_pod_ready":"false"' | grep -q '"health":"up"'`))
}

// onePage sends Alertmanager what Prometheus would for one fault on three nodes. Each group is one notification.
func onePage(n *harness.Node, monitoring *harness.Monitoring) {
	const alerts = "http://127.0.0.1:9093/api/v2/alerts"
	nodes := []string{"a", "b", "c"}
	var batch []string
	for _, node := range nodes {
		batch = append(batch, fmt.Sprintf(`{"labels": {"alertname": "NodeTriageDNS", "area": "dns", "code": "DNSLoop",
			"severity": "critical", "job": "nodetriage", "instance": %[1]q, "node": %[1]q}}`, node))
	}
	n.Eventually("Alertmanager takes the alerts", succeeds(n, "curl -fsS --json '["+strings.Join(batch, ",")+"]' "+alerts))
	n.Eventually("the page names every node", func() error {
		var paged []string
		for _, alert := range monitoring.Delivered("page") {
			paged = append(paged, alert.Labels["node"])
		}
		if slices.Sort(paged); !slices.Equal(paged, nodes) {
			return fmt.Errorf("it names %q", paged)
		}
		return nil
	})
	var groups []struct{ Alerts []harness.Alert }
	n.Check("the groups are read", json.Unmarshal([]byte(n.Sh("curl -fsS "+alerts+"/groups?receiver=page")), &groups))
	if len(groups) != 1 || len(groups[0].Alerts) != len(nodes) {
		n.Fatalf("want one group of %d, got %+v", len(nodes), groups)
	}
}
