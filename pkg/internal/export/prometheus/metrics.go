// Package prometheus serves the latest Report, and the figures behind it, as metrics.
// No label carries a name, a path or an id that a finding has.
package prometheus

import (
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/nodetriage/nodetriage/bpf-free-probes/containers"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const prefix = "nodetriage_"

// Metrics is an http.Handler for /metrics.
type Metrics struct {
	http.Handler
	latest   atomic.Pointer[Diagnosis]
	exits    *prometheus.CounterVec
	requests prometheus.Histogram
}

// Diagnosis is what the series are made from.
type Diagnosis struct {
	Report       *report.Report
	Snapshot     *snapshot.Snapshot
	Codes        *catalog.Catalog
	CrashLooping int
	// OrphanedUIDs are the pods whose secrets are still mounted. A report may show several as one finding.
	OrphanedUIDs []string
}

// New returns Metrics that have no Report yet.
func New(version string) *Metrics {
	m := &Metrics{
		exits: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: prefix + "container_exits_total", Help: "Containers that have exited since the agent started.",
		}, []string{"reason"}),
		requests: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: prefix + "cri_request_duration_seconds", Help: "How long the agent's own calls to the container runtime take.",
			Buckets: []float64{0.005, 0.025, 0.1, 0.5, 2, 5, containers.Deadline.Seconds()},
		}),
	}
	for _, reason := range []string{"completed", "error", "oom", "signal"} {
		m.exits.WithLabelValues(reason)
	}
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: prefix + "build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version, "goversion": runtime.Version()},
	})
	build.Set(1)
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.exits, m.requests, build, collector{&m.latest},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	// A compressor's buffers would cost more than the few KiB that it saves.
	m.Handler = promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true, ErrorHandling: promhttp.ContinueOnError})
	return m
}

// Publish replaces what is served. Nothing that it is given may change afterwards.
func (m *Metrics) Publish(d *Diagnosis) { m.latest.Store(d) }

// Observer counts the runtime's calls and exits.
func (m *Metrics) Observer() containers.Observer {
	return containers.Observer{
		Request: func(took time.Duration) { m.requests.Observe(took.Seconds()) },
		Exit:    func(exit *containers.Exit) { m.exits.WithLabelValues(reason(exit)).Inc() },
	}
}

func reason(exit *containers.Exit) string {
	switch {
	case exit.OOMKilled:
		return "oom"
	case exit.Code == 0:
		return "completed"
	case exit.Code > 128 && exit.Code <= 128+64:
		return "signal"
	default:
		return "error"
	}
}
