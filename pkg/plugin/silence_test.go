package plugin

import (
	"slices"
	"strings"
	"testing"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func silencedNode() *fakeAPI {
	api, own := new(fakeAPI), dnsLoop()
	own.Code, own.CausedBy = "WidgetOops", "DNSLoop"
	annotations := api.addNode("n1", "nodetriage", report.VerdictNode, dnsLoop(), own).Annotations
	annotations[kubeapi.VersionsAnnotation] = "{}"
	annotations[kubeapi.SilencePrefix+"DNSLoop"] = "2026-03-01T13:00:00Z OPS-42 \x1b[2J"
	annotations[kubeapi.SilencePrefix+"DiskFull"] = "2026-03-01T11:00:00Z"
	return api
}

func TestSilence(t *testing.T) {
	const expired = `"silence.nodetriage.io/DiskFull":null`
	for arguments, want := range map[string]struct{ says, patch string }{
		"n1 runtimedown":                       {"RuntimeDown is silenced on node/n1 until 2026-03-01 13:00:00 UTC.", expired + `,"silence.nodetriage.io/RuntimeDown":"2026-03-01T13:00:00Z"`},
		"node/n1 DNSLoop --for=2d --reason=$x": {"until 2026-03-03 12:00:00 UTC", `"silence.nodetriage.io/DNSLoop":"2026-03-03T12:00:00Z $x",` + expired},
		"n1 WidgetOops --for=1h30m":            {"WidgetOops is silenced", expired + `,"silence.nodetriage.io/WidgetOops":"2026-03-01T13:30:00Z"`},
		"n1 Unseen --force":                    {"Unseen is silenced", expired + `,"silence.nodetriage.io/Unseen":"2026-03-01T13:00:00Z"`},
		"n1 DNSLoop --lift":                    {"DNSLoop is no longer silenced", `"silence.nodetriage.io/DNSLoop":null,` + expired},
		"n1 WidgetOops --lift":                 {"still held back as a symptom of DNSLoop: kubectl nodetriage silence n1 DNSLoop --lift", expired},
		"n1 DiskFull --lift":                   {"DiskFull was not silenced", expired},
	} {
		api := silencedNode()
		api.run(t, "silence "+arguments).prints(exit.Sound, want.says)
		if patch := `n1  {"metadata":{"annotations":{` + want.patch + `}}}`; !slices.Equal(api.patches, []string{patch}) {
			t.Errorf("%s: patched %q, want %s", arguments, api.patches, patch)
		}
	}
}

func TestSilenceRefusesWhatWouldHoldNothingBack(t *testing.T) {
	api := silencedNode()
	api.run(t, "silence n1 DNSLop").refuses(exit.Usage, `no code is named "DNSLop"`)
	api.run(t, "silence n1 a/b --force").refuses(exit.Usage, "no code is named")
	api.run(t, "silence n1 WorkloadCrashLoop").refuses(exit.Usage, "has no alert")
	api.run(t, "silence n1 DNSLoop --reason="+strings.Repeat("x", 201)).refuses(exit.Usage, "may have 200")
	if len(api.patches) > 0 {
		t.Errorf("patched %q", api.patches)
	}
	api.addNode("old", "nodetriage", report.VerdictHealthy)
	if o := api.run(t, "silence old DNSLoop"); o.status != exit.Sound || !strings.Contains(o.stderr, "no agent that knows of silences") {
		t.Errorf("for an older agent: %+v", o)
	}
}

func TestStatusShowsSilences(t *testing.T) {
	api := silencedNode()
	api.addNode("n2", "nodetriage", report.VerdictNode, dnsLoop())
	api.run(t, "status").prints(exit.Fault, "node DNSLoop 90m 1 n2 node DNSLoop (silenced) 90m 1 n1", `Silenced DNSLoop on n1 until 2026-03-01 13:00:00 UTC: OPS-42 \x1b[2J`)
	api.run(t, "status n1").prints(exit.Fault, "caused by DNSLoop, silenced)", "Silenced DNSLoop until 2026-03-01 13:00:00 UTC")
	o := api.run(t, "status n1 -o json")
	if o.prints(exit.Fault, `"silencedUntil": "2026-03-01T13:00:00Z"`, `"silences": [ { "code": "DNSLoop", "until":`); strings.Contains(o.stdout, "DiskFull") {
		t.Error("it shows a silence that has expired")
	}
}

func TestAMisspeltSilenceIsNotRenewed(t *testing.T) {
	api := new(fakeAPI)
	api.addNode("n1", "nodetriage", report.VerdictHealthy).Annotations[kubeapi.SilencePrefix+"dnsloop"] = "2027-01-01T00:00:00Z"
	api.run(t, "silence n1 dnsloop").prints(exit.Sound, "DNSLoop is silenced")
	api.run(t, "silence n1 dnsloop --lift").prints(exit.Sound, "dnsloop is no longer silenced")
}
