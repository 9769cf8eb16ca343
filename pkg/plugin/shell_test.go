package plugin

import (
	"net/http"
	"strings"
	"testing"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func TestCompletion(t *testing.T) {
	api := silencedNode()
	api.addNode("n2", "nodetriage", report.VerdictHealthy)
	api.addNode("other", "nodetriage", report.VerdictHealthy)
	api.addReplica("web", "r1", "n1", 0)
	expect := func(typed, want string) {
		t.Helper()
		var offers []string
		o := api.run(t, "__complete "+typed)
		for line := range strings.Lines(o.stdout) {
			if word := strings.Fields(line)[0]; word[0] != ':' {
				offers = append(offers, word)
			}
		}
		if got := strings.Join(offers, " "); got != want || o.status != exit.Sound {
			t.Errorf("%s: offers %q with status %d, want %q", typed, got, o.status, want)
		}
	}
	expect("hi", "history")
	expect("history n", "n1 n2")
	expect("status n1 n", "n2")
	expect("silence o", "other")
	expect("silence n1 Wi", "WidgetOops")
	expect("silence n2 DNSL", "DNSLoop DNSLimitsExceeded")
	expect("silence n2 Workload", "")
	expect("why dep", "deployment/web")
	expect("why --context=other w", "")
	expect("status -o j", "text wide json yaml") // the shell narrows these
	api.refuse = map[string]int{"": http.StatusForbidden}
	expect("history n", "")
	expect("silence n1 DNSLo", "DNSLoop")
}

func TestEverythingFitsEightyColumns(t *testing.T) {
	t.Setenv("COLUMNS", "80")
	const name = "ip-10-100-123-234.ap-southeast-2.compute.internal"
	api, long := new(fakeAPI), dnsLoop()
	long.Code, long.Confirm = "FileDescriptorsExhausted", "kubectl get pods -A -o wide --field-selector spec.nodeName="+name
	long.Changes = episode("", 0, 0).Changes
	long.Changes[0].Name = "/etc/systemd/system/containerd.service.d/zz-nofile-limit.conf"
	for _, node := range []string{name, name + "2", name + "3"} {
		api.addNode(node, "", report.VerdictNode, long)
		api.addReplica("checkout", "5c87c5888f", node, 135)
	}
	api.tell(episode("DiskFull", 1, 0))
	for _, command := range []string{
		"status", "status " + name, "why deployment/checkout", "history " + name, "silence " + name + " DNSLoop", "--help", "silence --help", "why --help", "clean --help",
	} {
		o := api.run(t, command)
		for line := range strings.Lines(o.stdout) {
			if len(line) > 81 || strings.Contains(line, "\x1b") {
				t.Errorf("%s prints %q", command, line)
			}
		}
		if o.stdout == "" {
			t.Errorf("%s prints only %s", command, o.stderr)
		}
	}
}
