// Package agent diagnoses a node in a loop, and serves the results.
package agent

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/config"
	"github.com/nodetriage/nodetriage/pkg/internal/engine"
	"github.com/nodetriage/nodetriage/pkg/internal/export/kubernetes"
	"github.com/nodetriage/nodetriage/pkg/internal/export/prometheus"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// restoreWait is how long the first diagnosis waits for what an earlier agent left on the Node.
const restoreWait = 3 * time.Second

// Options configure an agent.
type Options struct {
	Root    *host.Root
	Node    string
	Config  *config.Config
	Version string
	// Client is nil without a cluster.
	Client *rest.RESTClient
	// Listen is the address of the metrics. Socket serves the whole Report, if its directory exists.
	Listen, Socket string
	Log            *slog.Logger
	// First, if set, is given the first Report.
	First func(*report.Report)
}

type agent struct {
	Options
	metrics  *prometheus.Metrics
	exporter *kubernetes.Exporter
	// restored is nil once the Node's earlier findings are in state.
	restored <-chan []report.Finding
	state    engine.State

	latest atomic.Pointer[diagnosis]
	// turned is when the loop last came round.
	turned atomic.Pointer[time.Time]
}

type diagnosis struct {
	report   *report.Report
	snapshot *snapshot.Snapshot
}

// Run runs until ctx ends. It fails only if it cannot listen.
func Run(ctx context.Context, options Options) error {
	a := &agent{Options: options, metrics: prometheus.New(options.Version)}
	a.turned.Store(new(time.Now()))
	stop, err := a.serve(ctx)
	if err != nil {
		return err
	}
	defer stop()

	gathering := a.Config.Engine.Gathering()
	gathering.Root, gathering.Node, gathering.Mode, gathering.Observer = a.Root, a.Node, snapshot.Watching, a.metrics.Observer()
	if a.Client != nil {
		watcher := pods.NewWatcher(a.Client, a.Node)
		a.exporter = kubernetes.New(kubernetes.Options{Client: a.Client, Node: a.Node, Codes: gathering.Codes, Condition: a.Config.Condition, Log: a.Log})
		gathering.Pods, a.restored = watcher.Pods, a.exporter.Restored()
		go watcher.Run(ctx)
		go a.exporter.Run(ctx)
		a.restore(time.After(restoreWait))
	}
	gatherer := sources.NewGatherer(gathering)
	ticker := time.NewTicker(sources.Tick)
	defer ticker.Stop()
	for {
		// Reads that the end of ctx cut short say nothing of the node.
		if s, news := gatherer.Gather(ctx); ctx.Err() == nil {
			a.update(s, news)
		}
		a.turned.Store(new(time.Now()))
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
	}
}

// restore takes in the Node's earlier findings if they come before giveUp, or with nil if they are there already.
func (a *agent) restore(giveUp <-chan time.Time) {
	if giveUp == nil && len(a.restored) == 0 {
		return
	}
	select {
	case findings := <-a.restored:
		a.state, a.restored = a.Config.Engine.Restore(a.state, findings), nil
	case <-giveUp:
	}
}

func (a *agent) update(s *snapshot.Snapshot, news bool) {
	previous := a.latest.Load()
	if !news && previous != nil {
		return
	}
	a.restore(nil)
	var result report.Report
	result, a.state = a.Config.Engine.Diagnose(s, a.state)
	a.metrics.Publish(&result, s, a.state.CrashLooping())
	a.latest.Store(&diagnosis{&result, s})
	// Until the earlier findings are in, a write would reset their start times.
	if a.exporter != nil && a.restored == nil {
		a.exporter.Publish(&result, sources.Pods.In(s).Value)
	}
	switch {
	case previous != nil:
		logChanges(a.Log, previous.report, &result)
	case a.First != nil:
		a.First(&result)
	default:
		logChanges(a.Log, &report.Report{}, &result)
	}
}
