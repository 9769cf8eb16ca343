//go:build e2e && linux

package e2e

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/report"
	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

// The names are not the defaults, so that anything which does not follow them shows.
const chartValues = `
serviceAccount: {name: agent}
podMonitor: {enabled: true, interval: 5s}
prometheusRule: {enabled: true}
dashboard: {enabled: true}
config: {condition: false}
`

// operatorKind stands in for one of the Prometheus Operator's definitions. It checks no field.
const operatorKind = `
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[2]ss.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: %[1]s, plural: %[2]ss}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`

// The kubelet logs this line once on every test node, so the code is a finding as soon as the agent knows it.
const changedValues = `
config:
  condition: true
  codes:
    - code: FreshNode
      area: custom
      severity: critical
      drain: true
      title: The node has just joined
      summary: "{{name}} has just joined."
      fix: |
        Look at it:
          kubectl describe node {{name}}
      rules:
        - from: [kubelet]
          match: '"Successfully registered node" node="(?P<name>[a-z0-9-]+)"'
          live: true
          examples: ['"Successfully registered node" node="a"']
`

func TestHelmRelease(t *testing.T) {
	n := harness.BootFirst(t)
	if !n.Run("the archive", unpackedArchive) || !n.Run("install", helmInstall) {
		return
	}
	monitoring := n.Monitor()
	n.StartStateMetrics()
	scrapeAsPodMonitor(n)
	n.Apply(secretPods)
	n.Together(map[string]func(*harness.Node){
		"the policy follows the release": agentsToken,
		"one fault, one page":            func(n *harness.Node) { onePage(n, monitoring) },
		"the planted password":           plantedPassword,
	})
	if n.Run("upgrade", helmUpgrade) {
		n.Together(map[string]func(*harness.Node){
			"with the scrape job": func(n *harness.Node) { alertsAndDashboard(n, scrapeJobPrometheus) },
			"with the PodMonitor": func(n *harness.Node) { alertsAndDashboard(n, podMonitorPrometheus) },
		})
		n.Run("over TLS", scrapedOverTLS)
		n.Run("a node without an agent", missingAgentIsNamed)
		n.Run("an unready agent", unreadyAgentIsScraped)
	}
	if n.Run("uninstall", helmUninstall) {
		n.Run("an alert outlasts its agent, but not its Node", alertLastsWhileTheNodeDoes)
	}
}

func helmInstall(n *harness.Node) {
	n.Apply(fmt.Sprintf(operatorKind, "PodMonitor", "podmonitor") + fmt.Sprintf(operatorKind, "PrometheusRule", "prometheusrule"))
	n.WriteFile("/root/values.yaml", chartValues)
	n.Sh(`
		kubectl wait --for=condition=Established crd --all
		kubectl create namespace ops
		kubectl label namespace ops pod-security.kubernetes.io/enforce=privileged
		helm install triage ` + releasedChart + ` -n ops -f /root/values.yaml --wait`)
	n.ExpectVerdict(report.VerdictHealthy)
	n.ExpectCondition("", "")
}

func helmUpgrade(n *harness.Node) {
	n.WriteFile("/root/changed.yaml", changedValues)
	n.Sh("helm upgrade triage " + releasedChart + " -n ops -f /root/values.yaml -f /root/changed.yaml --wait")
	finding := n.Expect(harness.Want{Code: "FreshNode", Facts: []string{harness.Name + " has just joined."}})
	n.ExpectCondition(corev1.ConditionTrue, "FreshNode")
	n.Fix(harness.Commands(finding))
}

func helmUninstall(n *harness.Node) {
	n.Sh("helm uninstall triage -n ops --wait")
	n.WaitForPods("app.kubernetes.io/name=nodetriage", 0)
	const kinds = "daemonsets,configmaps,secrets,serviceaccounts,clusterroles,clusterrolebindings," +
		"validatingadmissionpolicies,validatingadmissionpolicybindings,podmonitors,prometheusrules"
	if left := n.Sh("kubectl get -A -l app.kubernetes.io/name=nodetriage -o name " + kinds); left != "" {
		n.Fatalf("the release left %s", left)
	}

	const node = "kubectl get node " + harness.Name + " -o yaml"
	if before := n.Sh(node); !strings.Contains(before, report.VerdictAnnotation) {
		n.Fatalf("there is nothing to clean in:\n%s", before)
	}
	n.Logf("%s", n.Sh("PATH=$PATH:"+unpacked+" kubectl nodetriage clean"))
	if after := n.Sh(node); strings.Contains(after, "nodetriage.io/") || strings.Contains(after, report.ConditionType) || !strings.Contains(after, "type: Ready") {
		n.Fatalf("want the Node as if the agent had never run, got:\n%s", after)
	}
}
