//go:build e2e && linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/pkg/report"
	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

// coreDNS is the part of kubeadm's CoreDNS that matters to a loop.
const coreDNS = `
apiVersion: v1
kind: ConfigMap
metadata: {name: coredns, namespace: kube-system}
data:
  Corefile: |
    .:53 {
        errors
        forward . /etc/resolv.conf
        loop
    }
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: coredns, namespace: kube-system}
spec:
  selector: {matchLabels: {k8s-app: kube-dns}}
  template:
    metadata: {labels: {k8s-app: kube-dns}}
    spec:
      dnsPolicy: Default
      containers:
        - name: coredns
          image: %s
          args: [-conf, /etc/coredns/Corefile]
          volumeMounts: [{name: config, mountPath: /etc/coredns}]
          # A looping CoreDNS dies before this first probe.
          readinessProbe: {tcpSocket: {port: 53}, initialDelaySeconds: 5, periodSeconds: 2}
      volumes: [{name: config, configMap: {name: coredns}}]
`

const coreDNSLabel = "k8s-app=kube-dns"

func TestDNSLoopThroughResolvedConfig(t *testing.T) {
	n := harness.BootLast(t)
	installWithCoreDNS(n)

	const dropIn = "/etc/systemd/resolved.conf.d/zz-local.conf"
	n.WriteFile(dropIn, "[Resolve]\nDNS=\nDNS=127.0.0.1\n")
	n.Sh("systemctl restart systemd-resolved")
	finding := expectLoop(n, dropIn, "127.0.0.1")
	replaceAgent(n, finding)
	fixLoop(n, finding)

	// A fix that only removed the loop could leave pods with no server at all.
	n.Sh("busybox nslookup -type=a example.test " + n.WaitForPods(coreDNSLabel, 1)[0].Status.PodIP)
}

func installWithCoreDNS(n *harness.Node) {
	n.Apply(fmt.Sprintf(coreDNS, n.ImageOf("/usr/local/bin/coredns")))
	n.Install()
	n.WaitForPods(coreDNSLabel, 1)
}

// expectLoop sees a warning while CoreDNS still runs on its old copy of the file, and a fault once it is recreated.
func expectLoop(n *harness.Node, facts ...string) report.Finding {
	n.Expect(harness.Want{Code: "DNSLoop", Severity: report.Warning, Facts: facts})
	n.ExpectVerdict(report.VerdictAtRisk)
	n.ExpectMetric("dns_loopback_nameservers", nil, 1, 1)

	n.Sh("kubectl -n kube-system delete pod -l " + coreDNSLabel)
	critical := harness.Want{Code: "DNSLoop", Severity: report.Critical, Facts: facts}
	finding := n.Expect(critical)
	n.ExpectVerdict(report.VerdictNode)
	n.Eventually("the report lists CoreDNS as hurt", func() error {
		full, err := n.Finding(critical)
		if err == nil && !strings.Contains(strings.Join(full.Pods, " "), "kube-system/coredns-") {
			err = fmt.Errorf("it lists %v", full.Pods)
		}
		return err
	})
	n.ExpectEvent("pod -n kube-system -l "+coreDNSLabel, "DNSLoop", append(facts, "resolv.conf", harness.Commands(finding)[0])...)
	return finding
}

// fixLoop carries out the fix, pausing before its last step: a sandbox keeps its resolv.conf until it is recreated.
func fixLoop(n *harness.Node, finding report.Finding) {
	commands := harness.Commands(finding)
	recreate := slices.IndexFunc(commands, isKubectl)
	if recreate < 0 {
		n.Fatalf("the fix does not recreate CoreDNS: %s", finding.Fix)
	}
	n.Fix(commands[:recreate])
	n.ExpectMetric("dns_loopback_nameservers", nil, 0, 0)
	n.Stays("DNSLoop holds while CoreDNS still loops", 15*time.Second, n.HasFinding(harness.Labels{"code": "DNSLoop"}))
	n.Fix(commands[recreate:])
	n.WaitForPods(coreDNSLabel, 1)
	n.ExpectRecovery()
}

func isKubectl(command string) bool { return strings.HasPrefix(command, "kubectl ") }
