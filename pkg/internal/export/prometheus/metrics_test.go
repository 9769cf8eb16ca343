package prometheus_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/containers"
	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/bpf-free-probes/dns"
	"github.com/nodetriage/nodetriage/bpf-free-probes/limits"
	"github.com/nodetriage/nodetriage/bpf-free-probes/mounts"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/export/prometheus"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/ownnode"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// scrape returns our own series, without the prefix.
func scrape(t *testing.T, metrics *prometheus.Metrics) (series []string) {
	response := httptest.NewRecorder()
	metrics.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
	for line := range strings.SplitSeq(response.Body.String(), "\n") {
		if line, ours := strings.CutPrefix(line, "nodetriage_"); ours {
			series = append(series, line)
		}
	}
	return series
}

func builtIn(t *testing.T) *catalog.Catalog {
	codes, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	return codes
}

func node() *snapshot.Snapshot {
	secret := func(uid string) mounts.Volume { return mounts.Volume{PodUID: uid, Plugin: "secret", FSType: "tmpfs"} }
	s := &snapshot.Snapshot{}
	sources.Daemons.Put(s, snapshot.Read(daemons.Facts{
		Distribution: "kubeadm", Kubelet: daemons.Kubelet{Daemon: daemons.Daemon{Name: "kubelet", Restarts: 4}},
		Runtime: daemons.Runtime{Daemon: daemons.Daemon{Name: "containerd", PID: 9}}, Resolved: daemons.Daemon{Name: "systemd-resolved", PID: 8},
	}))
	sources.Containers.Put(s, snapshot.Read(snapshot.Containers{}))
	sources.DNS.Put(s, snapshot.Read(snapshot.DNS{File: dns.File{Servers: []dns.Server{{Address: "::1"}, {Address: "192.0.2.53"}}}}))
	sources.Mounts.Put(s, snapshot.Read(mounts.Facts{Total: 30, Volumes: []mounts.Volume{secret("uid-a"), secret("uid-a"), secret("uid-b"), secret("uid-c")}}))
	sources.Limits.Put(s, snapshot.Read(limits.Facts{Files: limits.Usage{Used: 7, Limit: 70}, Processes: map[int]limits.Descriptors{9: {Usage: limits.Usage{Used: 5, Limit: 50}}}}))
	sources.Census.Put(s, snapshot.Read(limits.Census{Inotify: []limits.InotifyUser{{Instances: limits.Usage{Used: 3, Limit: 4}}, {Instances: limits.Usage{Used: 1, Limit: 4}}}}))
	return s
}

func TestPublicNamesAndLabels(t *testing.T) {
	orphan := func(uid string) report.Finding {
		return report.Finding{Code: "OrphanedSecretMount", Subject: uid, Area: "mounts", Scope: report.ScopeNode, Severity: report.Critical, Confidence: report.Confirmed}
	}
	metrics := prometheus.New("v1")
	metrics.Publish(&prometheus.Diagnosis{Report: &report.Report{
		Verdict: report.VerdictNode, Findings: []report.Finding{orphan("uid-a"), orphan("uid-b")},
		Sources: []report.Source{{Name: "journal", OK: true, Entries: 12, Lost: 2}, {Name: "pods"}},
	}, Snapshot: node(), Codes: builtIn(t), CrashLooping: 6, OrphanedUIDs: []string{"uid-a", "uid-b"}})
	metrics.Observer().Request(time.Second)
	for _, exit := range []containers.Exit{{}, {Code: 1}, {Code: 255}, {Code: 137}, {Code: 137, OOMKilled: true}} {
		metrics.Observer().Exit(&exit)
	}
	got := scrape(t, metrics)
	for _, want := range []string{
		`verdict{verdict="node"} 1`, `verdict{verdict="healthy"} 0`,
		`finding_active{area="mounts",code="OrphanedSecretMount",confidence="confirmed",scope="node",severity="critical"} 1`,
		`source_up{source="pods"} 0`, `journal_entries_total{source="journal"} 12`, `journal_lost_total{source="journal"} 2`,
		`daemon_up{daemon="kubelet"} 0`, `daemon_up{daemon="systemd-resolved"} 1`, `daemon_restarts_total{daemon="kubelet"} 4`,
		`daemon_open_fds{daemon="containerd"} 5`, `daemon_max_fds{daemon="containerd"} 50`, "system_open_fds 7", "system_max_fds 70",
		`inotify_usage_ratio{resource="instances"} 0.75`, "dns_nameservers 2", "dns_loopback_nameservers 1",
		"mounts 30", "secret_mounts 4", "orphaned_secret_mounts 3", "crashlooping_workloads 6", "cri_request_duration_seconds_count 1",
		`container_exits_total{reason="completed"} 1`, `container_exits_total{reason="error"} 2`,
		`container_exits_total{reason="signal"} 1`, `container_exits_total{reason="oom"} 1`,
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no %s", want)
		}
	}
	text := strings.Join(got, "\n")
	if strings.Count(text, "finding_active") != 1 || strings.Contains(text, "uid-") || !strings.Contains(text, "build_info{") {
		t.Errorf("want one series for both findings, no UID, and build_info:\n%s", text)
	}
	metrics.Publish(&prometheus.Diagnosis{Report: &report.Report{Verdict: report.VerdictHealthy}, Snapshot: node()})
	if text := strings.Join(scrape(t, metrics), "\n"); strings.Contains(text, "finding_active") {
		t.Errorf("a cleared finding stays:\n%s", text)
	}
}

func TestBlindFiguresAreAbsent(t *testing.T) {
	for prefix, source := range map[string]func(*snapshot.Snapshot) *error{
		"daemon_":         func(s *snapshot.Snapshot) *error { return &sources.Daemons.In(s).Err },
		"daemon_restarts": func(s *snapshot.Snapshot) *error { return &sources.Daemons.In(s).Value.UnitsError },
		"daemon_open_fds": func(s *snapshot.Snapshot) *error { return &sources.Limits.In(s).Err },
		"system_":         func(s *snapshot.Snapshot) *error { return &sources.Limits.In(s).Err },
		"inotify_":        func(s *snapshot.Snapshot) *error { return &sources.Census.In(s).Err },
		"dns_":            func(s *snapshot.Snapshot) *error { return &sources.DNS.In(s).Err },
		"secret_mounts":   func(s *snapshot.Snapshot) *error { return &sources.Mounts.In(s).Err },
		"orphaned_":       func(s *snapshot.Snapshot) *error { return &sources.Containers.In(s).Err },
		"crashlooping_":   func(s *snapshot.Snapshot) *error { return &sources.Containers.In(s).Err },
	} {
		for _, err := range []error{nil, errors.New("denied")} {
			s, metrics := node(), prometheus.New("v1")
			*source(s) = err
			metrics.Publish(&prometheus.Diagnosis{Report: &report.Report{}, Snapshot: s})
			if present := slices.ContainsFunc(scrape(t, metrics), func(line string) bool { return strings.HasPrefix(line, prefix) }); present != (err == nil) {
				t.Errorf("%s with error %v: present is %v", prefix, err, present)
			}
		}
	}
}

func TestWhatTheAlertsNeed(t *testing.T) {
	until := time.Unix(2e9, 0)
	finding := func(code, causedBy string, severity report.Severity, silenced bool) report.Finding {
		f := report.Finding{Code: code, CausedBy: causedBy, Scope: report.ScopeNode, Severity: severity, Confidence: report.Confirmed, Summary: "/private"}
		if silenced {
			f.SilencedUntil = until
		}
		return f
	}
	cause, symptom := finding("RuntimeDown", "", report.Critical, false), finding("PLEGUnhealthy", "RuntimeDown", report.Critical, false)
	const inhibited = `finding_caused_by{caused_by="RuntimeDown",code="PLEGUnhealthy"} 1`
	for name, c := range map[string]struct {
		findings []report.Finding
		want     []string
	}{
		"a cause that pages":   {[]report.Finding{cause, symptom}, []string{inhibited}},
		"a cause that warns":   {[]report.Finding{finding("RuntimeDown", "", report.Warning, false), symptom}, nil},
		"a symptom and no one": {[]report.Finding{cause, symptom, finding("PLEGUnhealthy", "", report.Critical, false)}, nil},
		"a chain": {[]report.Finding{cause, symptom, finding("NodeNotReady", "PLEGUnhealthy", report.Warning, false)},
			[]string{`finding_caused_by{caused_by="RuntimeDown",code="NodeNotReady"} 1`, inhibited}},
		"a silence": {[]report.Finding{finding("RuntimeDown", "", report.Critical, true)},
			[]string{`finding_silenced{code="RuntimeDown"} 1`, `silence_end_timestamp_seconds{code="RuntimeDown"} 2e+09`}},
		"one of two is silenced, as a symptom": {[]report.Finding{finding("DiskFull", "", report.Critical, true), finding("DiskFull", "", report.Critical, false)}, nil},
	} {
		s, metrics := node(), prometheus.New("v1")
		sources.OwnNode.Put(s, snapshot.Read(ownnode.Facts{Silences: []kubeapi.Silence{{Code: "NoSuchCode", Until: until}, {Code: "DNSLoop"}}}))
		metrics.Publish(&prometheus.Diagnosis{Report: &report.Report{Findings: c.findings}, Snapshot: s, Codes: builtIn(t)})
		all := scrape(t, metrics)
		text := strings.Join(all, "\n")
		got := slices.DeleteFunc(all, func(line string) bool {
			return !strings.Contains(line, "caused_by") && !strings.Contains(line, "silence")
		})
		if !slices.Equal(got, c.want) || !strings.Contains(text, `finding_info{code="`+c.findings[0].Code+`",first_step="`) || strings.Contains(text, "/private") {
			t.Errorf("%s: got\n%s", name, text)
		}
	}
}
