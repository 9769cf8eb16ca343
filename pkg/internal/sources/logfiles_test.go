package sources

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host/hosttest"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func TestNodeThatLogsToFiles(t *testing.T) {
	codes, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	// Its clock is in some other zone; only the distance from the last line counts.
	node := hosttest.New(t, `-- etc/os-release --
ID=talos
-- var/log/kubelet.log --
E0304 01:00:00.000000 9 run.go:1] "command failed" err="failed to parse kubelet flag: unknown flag: --old"
E0304 02:59:00.000000 9 kubelet.go:1] "Skipping pod synchronization" err="PLEG is not healthy: pleg was last seen active 3m5s ago; threshold is 3m0s"
I0304 03:00:00.000000 9 kubelet.go:1] "SyncLoop"
`)
	s, _ := NewGatherer(Options{Root: node.Root, Mode: snapshot.Once, Codes: codes, Quiet: 10 * time.Minute}).Gather(t.Context())
	signals := Logs.In(s).Value.Signals
	if len(signals) != 1 || signals[0].Rule.Code.Code != "PLEGUnhealthy" || !signals[0].Own {
		t.Errorf("got %+v", signals)
	}
	if sources := fmt.Sprint(s.Sources); !slices.Contains(s.Sources, report.Source{Name: "logfiles", OK: true, Entries: 3}) ||
		slices.ContainsFunc(s.Sources, func(source report.Source) bool { return source.Name == "journal" }) {
		t.Errorf("a node without systemd should have no journal: %s", sources)
	}
}
