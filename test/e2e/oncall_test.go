//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/report"
	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

const addOn = `{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: tuner}, spec: {selector: {matchLabels: {app: tuner}},
  template: {metadata: {labels: {app: tuner}}, spec: {containers: [{` + idle + `}]}}}}`

// TestOnCall goes from the page to the fix, and back the next morning. The fault is a DNS loop through systemd-resolved's stub.
func TestOnCall(t *testing.T) {
	n := harness.BootFirst(t)
	installWithCoreDNS(n)
	installPlugin(t, n)
	monitoring := n.Monitor()

	n.Apply(addOn)
	tuner := n.WaitForPods("app=tuner", 1)[0].Name
	n.Sh("sed -i 's|^resolvConf:.*|resolvConf: /etc/resolv.conf|' /etc/kubernetes/kubelet.yaml; systemctl restart kubelet")
	finding := expectLoop(n, "/etc/resolv.conf", "127.0.0.53")
	changes := []string{"/etc/kubernetes/kubelet.yaml changed", "kubelet restarted", "new DaemonSet pod default/" + tuner}
	n.Check("status says what changed", pluginSays(n, "status "+harness.Name, 1, changes...))
	n.ExpectCondition(corev1.ConditionTrue, "DNSLoop")
	n.ExpectEvent("node", "DNSLoop", changes...)

	page := awaitPage(n, monitoring, "DNSLoop", "CoreDNS forwards queries to itself.", "First step: Give the kubelet a file that lists the real nameservers")
	var shown report.Annotation
	n.Check("the page's command prints JSON", json.Unmarshal([]byte(n.Sh(page.Annotations["command"])), &shown))
	if page.Labels["alertname"] != "NodeTriageDNS" || len(shown.Findings) != 1 || shown.Findings[0].Summary != finding.Summary {
		t.Fatalf("the command of %v shows %+v, want only %+v", page.Labels, shown.Findings, finding)
	}
	n.Run("silences", func(n *harness.Node) { silences(n, monitoring) })
	fixLoop(n, shown.Findings[0]) // as whoever was paged would

	n.Run("history", func(n *harness.Node) {
		past := append([]string{"DNSLoop (critical, confirmed", "127.0.0.53", "Began", "Ended 20"}, changes...)
		n.Sh("kubectl delete events --field-selector source=nodetriage")
		n.Sh("kubectl -n nodetriage delete pods --all")
		n.WaitForPods("app.kubernetes.io/name=nodetriage", 1)
		n.Check("it outlasts the Events and the agent", pluginSays(n, "history "+harness.Name, 0, past...))
	})
	n.Run("a cause inhibits its symptom", func(n *harness.Node) { onlyTheCausePages(n, monitoring) })
	n.Run("the Node is replaced", func(n *harness.Node) {
		n.Sh("kubectl delete node " + harness.Name)
		n.Check("its Events tell of it", pluginSays(n, "history "+harness.Name, 0, "The Node is gone", "KubeletConfigInvalid (critical", "upgrade.conf changed", "No end is on record"))
	})
}

// awaitPage returns the page for a code, which must say the phrases.
func awaitPage(n *harness.Node, monitoring *harness.Monitoring, code string, phrases ...string) (page harness.Alert) {
	n.Eventually("the page for "+code+" arrives", func() (err error) {
		page, err = harness.FindAlert(monitoring.Delivered("page"), harness.Labels{"code": code, "node": harness.Name})
		return err
	})
	text := page.Annotations["summary"] + "\n" + page.Annotations["description"]
	if n.Logf("%s", text); slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) }) {
		n.Fatalf("the page does not say %q", phrases)
	}
	return page
}

func silences(n *harness.Node, monitoring *harness.Monitoring) {
	const silence = "silence " + harness.Name + " DNSLoop "
	code := harness.Labels{"code": "DNSLoop"}
	n.Check("it is set", pluginSays(n, silence+"--for 1h --reason OPS-42", 0, "DNSLoop is silenced"))
	n.ExpectCondition(corev1.ConditionFalse, "Silenced")
	n.ExpectMetric("finding_silenced", code, 1, 1)
	n.Eventually("the alert is held back", monitoring.Quiet(code))
	n.Check("the finding stays", n.HasFinding(code)())
	n.Check("status shows it", pluginSays(n, "status", 1, "DNSLoop (silenced)", "OPS-42"))

	n.Check("it is lifted", pluginSays(n, silence+"--lift", 0, "no longer silenced"))
	n.ExpectCondition(corev1.ConditionTrue, "DNSLoop")
	n.Eventually("the alert is back", monitoring.Raised(code))

	n.Check("it is set again", pluginSays(n, silence+"--for 1h", 0))
	n.ExpectCondition(corev1.ConditionFalse, "Silenced")
	n.Check("it is shortened", pluginSays(n, silence+"--for 5s", 0))
	n.ExpectCondition(corev1.ConditionTrue, "DNSLoop")
}

func onlyTheCausePages(n *harness.Node, monitoring *harness.Monitoring) {
	giveKubeletAnUnknownFlag(n)
	awaitPage(n, monitoring, "KubeletConfigInvalid", "The kubelet rejects its flags or config file.")
	symptom := harness.Labels{"code": "ServiceFlapping", "severity": "critical", "caused_by": "KubeletConfigInvalid"}
	n.Eventually("Alertmanager inhibits the symptom", monitoring.Held(symptom))
	n.Check("only causes were delivered", func() error {
		for _, alert := range slices.Concat(monitoring.Delivered("page"), monitoring.Delivered("ticket")) {
			if alert.Labels["code"] == "ServiceFlapping" {
				return fmt.Errorf("%v was", alert.Labels)
			}
		}
		return nil
	}())
}
