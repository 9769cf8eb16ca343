package plugin

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func TestStatusGoesFromFleetToFix(t *testing.T) {
	api := new(fakeAPI)
	api.addNode("n1", "monitoring", report.VerdictHealthy)
	api.addNode("n2", "", report.VerdictNode, dnsLoop())
	for _, name := range []string{"n3", "n4", "n5"} {
		api.addNode(name, "monitoring", report.VerdictNode, dnsLoop())
	}
	api.run(t, "status").is(exit.Fault, `
5 nodes: 3 faulty, 1 unknown, 1 healthy

VERDICT   FAULT                              AGE   COUNT   NODES
node      DNSLoop                            90m   3       n3, n4 and 1 more
unknown   AgentMissing, last known DNSLoop   90m   1       n2
healthy   -                                  -     1       n1

DNSLoop on n3 and 2 more
  CoreDNS forwards to itself.
  Fix       Set resolvConf, then:
              systemctl restart kubelet

AgentMissing, last known DNSLoop on n2
  CoreDNS forwards to itself.
  Fix       Set resolvConf, then:
              systemctl restart kubelet
`)
	api.run(t, "status -l host=n1").prints(exit.Sound, "1 node: 1 healthy")
	api.run(t, "status -l host=none").is(exit.CannotTell, "No nodes found.\n")
	api.run(t, "status -o wide").prints(exit.Fault, "n5 node DNSLoop ready", "n1 healthy - ready")
	api.run(t, "status node/n2").prints(exit.CannotTell, "n2: Cannot tell.", "No agent runs", "Last known: DNSLoop (critical, confirmed, since 2026-03-01 10:30:00 UTC)", "restart kubelet")
}

func TestOneNodeIsShownWhole(t *testing.T) {
	symptom, bare := dnsLoop(), dnsLoop()
	symptom.Code, symptom.CausedBy, symptom.Fix = "NodeWideCrashLoop", "DNSLoop", "Mend \x1b[2Jthe symptom."
	bare.Code, bare.Subject, bare.Summary, bare.Fix = "DiskFull", "/var", "", ""
	api := new(fakeAPI)
	api.addNode("n1", "nodetriage", report.VerdictNode, dnsLoop(), symptom, bare)
	api.run(t, "status n1").prints(exit.Fault, "n1: It is the node.", `Mend \x1b[2Jthe symptom.`, "caused by DNSLoop", "/var", "nodetriage codes DiskFull")
}

func TestStatusPages(t *testing.T) {
	api := new(fakeAPI)
	for i := range 2*pageSize + 1 {
		api.addNode(fmt.Sprint("n", i), "nodetriage", report.VerdictHealthy)
	}
	api.run(t, "status").prints(exit.Sound, fmt.Sprintf("%[1]d nodes: %[1]d healthy", 2*pageSize+1))
	if len(api.requests) != 6 {
		t.Errorf("%d requests, want three pages each of Nodes and pods", len(api.requests))
	}
}

func TestStatusWithoutTheRightToListAllPods(t *testing.T) {
	fleetIn := func(namespace string) *fakeAPI {
		api := &fakeAPI{refuse: map[string]int{"GET /api/v1/pods": http.StatusForbidden, "GET /api/v1/namespaces/secret": http.StatusForbidden}}
		api.addNode("n1", namespace, report.VerdictHealthy)
		api.addNode("n2", "", report.VerdictHealthy)
		return api
	}
	fleetIn("nodetriage").run(t, "status").prints(exit.CannotTell, "1 unknown, 1 healthy", "AgentMissing on n2")
	fleetIn("nodetriage").run(t, "status n2").prints(exit.CannotTell, "No agent runs")
	fleetIn("monitoring").run(t, "status").prints(exit.CannotTell, "2 unknown", "AgentUnseen", "there are none in namespace nodetriage")
	fleetIn("monitoring").run(t, "status --agent-namespace monitoring").prints(exit.CannotTell, "1 healthy")
	fleetIn("monitoring").run(t, "status -n monitoring").prints(exit.CannotTell, "1 healthy")
	fleetIn("secret").run(t, "status -n secret").prints(exit.CannotTell, "2 unknown", "neither in all namespaces nor in secret")
}

// The field names are a public interface.
func TestStatusAsData(t *testing.T) {
	api := new(fakeAPI)
	api.addNode("n1", "nodetriage", report.VerdictNode, dnsLoop())
	api.run(t, "status -o json").prints(exit.Fault, `{ "schemaVersion": 1, "counts": { "node": 1, "atRisk": 0, "unknown": 0, "workload": 0, "healthy": 0 }`,
		`"groups": [ { "verdict": "node", "code": "DNSLoop", "since": "2026-03-01T10:30:00Z", "finding": {`,
		`"nodes": [ { "name": "n1", "verdict": "node", "reported": "node", "ready": true, "agent": "ready", "findings": [`)
	api.run(t, "status -o json -l host=none").prints(exit.CannotTell, `"groups": [], "nodes": []`)
	api.run(t, "status -o yaml -l host=none").prints(exit.CannotTell, `groups: []`, `nodes: []`)

	for i := range 2 * yamlBatch {
		api.addNode(fmt.Sprint("other-", i), "", report.VerdictHealthy)
	}
	var status fleet.Status
	text := api.run(t, "status -o yaml").stdout
	err := yaml.UnmarshalStrict([]byte(text), &status)
	if err != nil || status.SchemaVersion != 1 || len(status.Nodes) != 2*yamlBatch+1 || status.Nodes[0].Findings[0].Fix != dnsLoop().Fix || strings.HasPrefix(text, "{") {
		t.Errorf("the YAML decodes to %+v, %v:\n%s", status, err, text)
	}
}
