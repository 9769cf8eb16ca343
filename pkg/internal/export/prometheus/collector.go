package prometheus

import (
	"strings"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// collector turns the latest diagnosis into series. A figure that could not be read is absent, never zero.
type collector struct{ latest *atomic.Pointer[Diagnosis] }

// Describe sends nothing: which series exist depends on the node.
func (collector) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (c collector) Collect(out chan<- prometheus.Metric) {
	if latest := c.latest.Load(); latest != nil {
		sink(out).report(latest.Report)
		sink(out).alerts(latest)
		sink(out).daemons(latest.Snapshot)
		sink(out).node(latest.Snapshot, latest.OrphanedUIDs)
		if sources.Containers.In(latest.Snapshot).OK() {
			sink(out).send("crashlooping_workloads", "Workloads with a container that keeps dying on this node.", float64(latest.CrashLooping))
		}
	}
}

type sink chan<- prometheus.Metric

// send takes labels as name, value, name, value. A name that ends in _total is a counter.
func (out sink) send(name, help string, value float64, labels ...string) {
	kind, fixed := prometheus.GaugeValue, prometheus.Labels{}
	if strings.HasSuffix(name, "_total") {
		kind = prometheus.CounterValue
	}
	for i := 0; i+1 < len(labels); i += 2 {
		fixed[labels[i]] = labels[i+1]
	}
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc(prefix+name, help, nil, fixed), kind, value)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (out sink) report(r *report.Report) {
	for _, verdict := range []report.Verdict{report.VerdictNode, report.VerdictAtRisk, report.VerdictWorkload, report.VerdictHealthy, report.VerdictUnknown} {
		out.send("verdict", "1 for the node's current verdict, 0 for the others.", oneIf(r.Verdict == verdict), "verdict", string(verdict))
	}
	sent := map[[3]string]bool{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if key := [3]string{f.Code, string(f.Severity), string(f.Confidence)}; !sent[key] {
			sent[key] = true
			out.send("finding_active", "1 while a finding holds.", 1,
				"code", f.Code, "area", f.Area, "scope", string(f.Scope), "severity", key[1], "confidence", key[2])
		}
	}
	for _, source := range r.Sources {
		out.send("source_up", "1 if the source could be read.", oneIf(source.OK), "source", source.Name)
		if source.Name == "journal" || source.Name == "logfiles" {
			out.send("journal_entries_total", "Log entries read from the node's daemons and kernel.", float64(source.Entries), "source", source.Name)
			out.send("journal_lost_total", "Log entries that were suppressed, or deleted before they were read.", float64(source.Lost), "source", source.Name)
		}
	}
}

func (out sink) daemons(s *snapshot.Snapshot) {
	if !sources.Daemons.In(s).OK() {
		return
	}
	for _, daemon := range sources.Daemons.In(s).Value.All() {
		out.send("daemon_up", "1 if the daemon's process exists.", oneIf(daemon.PID != 0), "daemon", daemon.Name)
		if sources.Daemons.In(s).Value.UnitsError == nil {
			out.send("daemon_restarts_total", "Restarts of the daemon after a failure.", float64(daemon.Restarts), "daemon", daemon.Name)
		}
		if open, known := sources.Limits.In(s).Value.Processes[daemon.PID]; known && sources.Limits.In(s).OK() {
			out.send("daemon_open_fds", "The daemon's open file descriptors.", float64(open.Used), "daemon", daemon.Name)
			out.send("daemon_max_fds", "The daemon's soft limit on file descriptors.", float64(open.Limit), "daemon", daemon.Name)
		}
	}
}

func (out sink) node(s *snapshot.Snapshot, orphanedUIDs []string) {
	orphans := 0
	for _, uid := range orphanedUIDs {
		orphans += max(secretMounts(s, uid), 1)
	}
	if sources.Limits.In(s).OK() {
		out.send("system_open_fds", "Open files on the whole node.", float64(sources.Limits.In(s).Value.Files.Used))
		out.send("system_max_fds", "fs.file-max.", float64(sources.Limits.In(s).Value.Files.Limit))
	}
	if sources.Census.In(s).OK() {
		var instances, watches float64
		for _, user := range sources.Census.In(s).Value.Inotify {
			instances, watches = max(instances, user.Instances.Ratio()), max(watches, user.Watches.Ratio())
		}
		const help = "The share of its inotify quota that the fullest user has in use."
		out.send("inotify_usage_ratio", help, instances, "resource", "instances")
		out.send("inotify_usage_ratio", help, watches, "resource", "watches")
	}
	if sources.DNS.In(s).OK() {
		loopback := 0.0
		for _, server := range sources.DNS.In(s).Value.File.Servers {
			loopback += oneIf(server.Loopback())
		}
		out.send("dns_nameservers", "Nameservers in the resolv.conf that the kubelet gives pods.", float64(len(sources.DNS.In(s).Value.File.Servers)))
		out.send("dns_loopback_nameservers", "Those of them that are loopback addresses.", loopback)
	}
	if sources.Mounts.In(s).OK() {
		out.send("mounts", "Mounts in the kubelet's mount table.", float64(sources.Mounts.In(s).Value.Total))
		if sources.Mounts.In(s).Value.Max > 0 {
			out.send("max_mounts", "fs.mount-max.", float64(sources.Mounts.In(s).Value.Max))
		}
		out.send("secret_mounts", "Mounted secret and projected volumes.", float64(secretMounts(s, "")))
		if orphans > 0 || sources.Pods.In(s).OK() || sources.Containers.In(s).OK() { // else nothing says which pods are gone
			out.send("orphaned_secret_mounts", "Those of them whose pod is gone.", float64(orphans))
		}
	}
}

// secretMounts counts those of one pod, or with an empty UID of all.
func secretMounts(s *snapshot.Snapshot, podUID string) (count int) {
	for i := range sources.Mounts.In(s).Value.Volumes {
		if volume := &sources.Mounts.In(s).Value.Volumes[i]; volume.Secret() && (podUID == "" || volume.PodUID == podUID) {
			count++
		}
	}
	return count
}
