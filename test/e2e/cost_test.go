//go:build e2e && linux

package e2e

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/pkg/report"
	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

// These are benchmarks that need a node. They print figures, and fail only on a wrong answer.
var measureFor = flag.Duration("measure", 0, "run the Cost and Soak measurements, for this long each")

func measuredNode(t *testing.T) *harness.Node {
	if *measureFor == 0 {
		t.Skip("a measurement: run make bench or make soak")
	}
	n := harness.Boot(t)
	n.Install()
	return n
}

func number(n *harness.Node, script string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(n.Sh(script)), 64)
	n.Check(script, err)
	return value
}

const scrape = "curl -sS http://" + harness.IP + ":20260/metrics"

func ownMetric(n *harness.Node, name string) float64 {
	return number(n, scrape+` | awk '$1 == "`+name+`" {print $2}'`)
}

// pods is how many a full node has, with the agent's.
const pods = 110

// logCost measures the agent beside the kubelet, while it is scraped as Prometheus would.
func logCost(n *harness.Node, what string) {
	const kubeletPID = "$(systemctl show -P MainPID kubelet)"
	cpu := func(pid string) time.Duration {
		return time.Duration(number(n, `cat /proc/`+pid+`/task/*/schedstat | awk '{ns += $1} END {printf "%.0f", ns}'`))
	}
	events := func() float64 {
		return number(n, "kubectl get events -A --field-selector source=nodetriage -o name | wc -l")
	}
	writes := countWrites(n)
	before, kubeletBefore, eventsBefore, start, rss := cpu(harness.AgentPID), cpu(kubeletPID), events(), time.Now(), 0.0
	for range time.Tick(30 * time.Second) {
		if rss = max(rss, ownMetric(n, "process_resident_memory_bytes")); time.Since(start) >= *measureFor {
			break
		}
	}
	used, kubeletUsed := cpu(harness.AgentPID)-before, cpu(kubeletPID)-kubeletBefore
	n.Logf("COST %s over %v: %.2f millicores (%.1f%% of the kubelet's), at most %.1f MiB RSS, %.0f series, %.0f Node writes, %.0f Events",
		what, *measureFor, 1000*used.Seconds()/time.Since(start).Seconds(), 100*used.Seconds()/kubeletUsed.Seconds(), rss/(1<<20),
		number(n, scrape+` | grep -vc '^#'`), writes(), events()-eventsBefore)
	n.Logf("COST %s", strings.Join(strings.Fields(n.Sh(`grep -E 'VmHWM|RssAnon|RssFile' /proc/`+harness.AgentPID+`/status`)), " "))
}

// countWrites returns a function that says how often the agent has written its Node since. Each write dates its managed fields.
func countWrites(n *harness.Node) func() float64 {
	n.Sh(`systemd-run -q -E KUBECONFIG="$KUBECONFIG" -p StandardOutput=file:/root/writes kubectl get node ` + harness.Name +
		` --watch --show-managed-fields -o jsonpath='{.metadata.managedFields[?(@.manager=="nodetriage")].time}{"\n"}'`)
	n.Eventually("the watch has begun", succeeds(n, "grep -q . /root/writes"))
	return func() float64 { return number(n, "uniq /root/writes | wc -l") - 1 }
}

func TestCostIdle(t *testing.T) {
	n := measuredNode(t)
	n.Apply(deployment("idle", pods-1))
	n.WaitForPods("app=idle", pods-1)
	n.Stays("the node settles", 2*time.Minute, n.NoFinding(nil))
	n.ExpectVerdict(report.VerdictHealthy) // a slow start may have changed it, and its return is a write

	logCost(n, fmt.Sprintf("idle with %d pods", pods))
	n.ExpectVerdict(report.VerdictHealthy)

	// The unit's name is one of a kubelet's, so its lines count.
	n.WriteFile("/root/line", `E0101 00:00:00.000000 1 kubelet.go:1] "Skipping pod synchronization" err="PLEG is not healthy: pleg was last seen active 3m5s ago; threshold is 3m0s"`+"\n")
	var latencies []string
	for range 5 {
		latencies = append(latencies, fmt.Sprintf("%.2f", number(n, `start=$(date +%s%N)
			systemd-run -q --collect --unit=rke2-agent sh -c 'cat /root/line; sleep 1'
			timeout 60 sh -c 'until `+scrape+` | grep -q PLEGUnhealthy; do sleep 0.05; done'
			echo $(($(date +%s%N) - start))`)/1e9))
		n.Eventually("it clears", n.NoFinding(nil))
	}
	n.Logf("COST seconds from a fault's line to the metric: %v", latencies)
}

// Each pod fails in one of five ways, with a name or a number of its own in the error.
func TestCostFailing(t *testing.T) {
	n := measuredNode(t)
	const image = `name: app, image: "` + harness.Busybox + `", `
	ways := []string{
		`containers: [{` + image + `command: [sh, -c, "echo error %[1]d; exit %[1]d"]}]`,
		`containers: [{` + image + `command: [/no/program-%d]}]`,
		`containers: [{name: app, image: "node.test/absent-%d:1", imagePullPolicy: Never}]`,
		`containers: [{` + idle + `, envFrom: [{configMapRef: {name: absent-%d}}]}]`,
		`containers: [{` + idle + `, volumeMounts: [{name: v, mountPath: /v}]}], volumes: [{name: v, secret: {secretName: absent-%d}}]`,
	}
	var manifest strings.Builder
	for i := 1; i < pods; i++ {
		fmt.Fprintf(&manifest, "---\n{apiVersion: v1, kind: Pod, metadata: {name: app%dx}, spec: {%s}}\n", i, fmt.Sprintf(ways[i%len(ways)], i))
	}
	n.Apply(manifest.String())
	logCost(n, fmt.Sprintf("with %d failing pods", pods-1))
	r, err := n.Report()
	n.Check("there is a report", err)
	named := map[string]bool{}
	for _, f := range r.Findings {
		for _, pod := range f.Pods {
			named[pod] = true
		}
	}
	if n.Logf("COST the verdict is %s, with %d findings that name %d pods", r.Verdict, len(r.Findings), len(named)); r.Verdict != report.VerdictWorkload {
		t.Errorf("the report is %+v", r)
	}
}

func TestSoak(t *testing.T) {
	n := measuredNode(t)
	n.Apply(deployment("churn", 20))
	n.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: crash}, spec: {containers: [{name: app, image: "` + harness.Busybox + `", command: ["false"]}]}}`)
	n.Throughout("the node is not blamed", n.NoFinding(harness.Labels{"scope": "node"}), func() {
		for start, next := time.Now(), time.Duration(0); next <= *measureFor; {
			n.Sh("kubectl rollout restart deployment churn && kubectl rollout status deployment churn --timeout=4m")
			if time.Since(start) < next {
				continue
			}
			next += time.Minute
			exits, err := n.Metrics("container_exits_total", nil)
			n.Check("exits", err)
			total := 0.0
			for _, sample := range exits {
				total += sample.Value
			}
			n.Logf("SOAK %4.0f exits, %3.0f goroutines, %3.0f descriptors, %4.1f MiB heap goal, %4.1f MiB RSS", total, ownMetric(n, "go_goroutines"),
				ownMetric(n, "process_open_fds"), ownMetric(n, "go_memstats_next_gc_bytes")/(1<<20), ownMetric(n, "process_resident_memory_bytes")/(1<<20))
		}
	})
	n.Check("the agent never restarted", n.AgentNeverRestarted())
}
