//go:build e2e && linux

package harness

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
)

// Alert is an alert as Prometheus lists it and as Alertmanager delivers it.
type Alert struct {
	Labels, Annotations map[string]string
}

// Monitoring is Prometheus and Alertmanager on a node, and the webhook to which they deliver.
type Monitoring struct {
	n         *Node
	mu        sync.Mutex
	delivered map[string][]Alert // by receiver
}

const prometheusAccess = `
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ServiceAccount, metadata: {name: prometheus}}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: prometheus}
    rules: [{apiGroups: [""], resources: [nodes], verbs: [list, watch]}]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata: {name: prometheus}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: prometheus}
    subjects: [{kind: ServiceAccount, name: prometheus, namespace: default}]
`

const prometheusConfig = `
global: {evaluation_interval: 5s}
rule_files: [rules.yaml]
alerting:
  alertmanagers: [{static_configs: [{targets: ["127.0.0.1:9093"]}]}]
`

// Prometheus runs as a unit, to outlive a broken runtime, but finds its credentials where a pod would.
const startMonitoring = `
account=/run/secrets/kubernetes.io/serviceaccount
mkdir -p $account
kubectl create token prometheus >$account/token
cp /etc/kubernetes/pki/ca.crt $account/
systemd-run -u alertmanager prometheus-alertmanager --config.file=/etc/prometheus/alertmanager.yaml \
  --web.listen-address=127.0.0.1:9093 --cluster.listen-address=
systemd-run -u prometheus -E KUBERNETES_SERVICE_HOST=` + IP + ` -E KUBERNETES_SERVICE_PORT=6443 \
  prometheus --config.file=/etc/prometheus/prometheus.yaml --web.listen-address=127.0.0.1:9090 \
  --storage.tsdb.path=/var/lib/prometheus/data
`

// Monitor starts Prometheus and Alertmanager with the shipped scrape job, rules and routes, all unchanged.
func (n *Node) Monitor() *Monitoring {
	n.t.Helper()
	m := &Monitoring{n: n, delivered: map[string][]Alert{}}
	listener, err := inNetwork(n, func() (net.Listener, error) { return net.Listen("tcp4", "127.0.0.1:5001") })
	n.must(err)
	webhook := &http.Server{Handler: http.HandlerFunc(m.receive)}
	go webhook.Serve(listener) //nolint:errcheck // it ends only by Close
	n.t.Cleanup(func() { webhook.Close() })

	shipped := func(name string) string { return n.read(filepath.Join(repo, "deploy", name)) }
	n.WriteFile("/etc/prometheus/prometheus.yaml", shipped("prometheus/scrape.yaml")+prometheusConfig)
	n.WriteFile("/etc/prometheus/rules.yaml", shipped("prometheus/rules.yaml"))
	n.WriteFile("/etc/prometheus/alertmanager.yaml", shipped("alertmanager.yaml"))
	n.Apply(prometheusAccess)
	n.Sh(startMonitoring)
	return m
}

func (m *Monitoring) receive(w http.ResponseWriter, r *http.Request) {
	var notification struct {
		Receiver string
		Alerts   []Alert
	}
	if err := json.NewDecoder(r.Body).Decode(&notification); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.delivered[notification.Receiver] = append(m.delivered[notification.Receiver], notification.Alerts...)
}

// Delivered returns the alerts that have reached a receiver: page or ticket.
func (m *Monitoring) Delivered(receiver string) []Alert {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.delivered[receiver])
}

// Raised is the observation that Prometheus has such an alert, pending or firing.
func (m *Monitoring) Raised(want Labels) func() error {
	return func() error {
		alerts, err := m.alerts()
		if err == nil {
			_, err = FindAlert(alerts, want)
		}
		return err
	}
}

// FindAlert returns the first alert with these labels.
func FindAlert(alerts []Alert, want Labels) (Alert, error) {
	for _, alert := range alerts {
		if want.match(alert.Labels) {
			return alert, nil
		}
	}
	return Alert{}, fmt.Errorf("no alert has %v among %v", want, alerts)
}

// StateMetrics is where StartStateMetrics has kube-state-metrics listen.
const StateMetrics = "127.0.0.1:8081"

// StartStateMetrics runs kube-state-metrics on the node.
func (n *Node) StartStateMetrics() {
	n.t.Helper()
	program, err := n.run(nil, "state-metrics")
	n.must(err)
	n.WriteFile("/usr/bin/kube-state-metrics", n.read(program))
	n.Sh(`chmod +x /usr/bin/kube-state-metrics
		systemd-run -u state-metrics kube-state-metrics --kubeconfig=$KUBECONFIG --resources=nodes,daemonsets \
			--host=127.0.0.1 --port=8081 --telemetry-host=127.0.0.1 --telemetry-port=8082`)
}

// Held is the observation that Alertmanager has such an alert, and inhibits it.
func (m *Monitoring) Held(want Labels) func() error {
	return func() error {
		alerts, err := getJSON[[]Alert](m.n.anonymous, "http://127.0.0.1:9093/api/v2/alerts?active=false&silenced=false&unprocessed=false&inhibited=true")
		if err == nil {
			_, err = FindAlert(alerts, want)
		}
		return err
	}
}

// Quiet is the observation that Prometheus answers, and has no such alert.
func (m *Monitoring) Quiet(want Labels) func() error {
	return func() error {
		alerts, err := m.alerts()
		if alert, missing := FindAlert(alerts, want); missing == nil {
			return fmt.Errorf("it has %v", alert)
		}
		return err
	}
}

func (m *Monitoring) alerts() ([]Alert, error) {
	type answer struct{ Data struct{ Alerts []Alert } }
	got, err := getJSON[answer](m.n.anonymous, "http://127.0.0.1:9090/api/v1/alerts")
	return got.Data.Alerts, err
}
