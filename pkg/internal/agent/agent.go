// Package agent diagnoses a node in a loop, and serves the results.
package agent

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/changes"
	"github.com/nodetriage/nodetriage/pkg/internal/config"
	"github.com/nodetriage/nodetriage/pkg/internal/engine"
	"github.com/nodetriage/nodetriage/pkg/internal/export/kubernetes"
	"github.com/nodetriage/nodetriage/pkg/internal/export/prometheus"
	"github.com/nodetriage/nodetriage/pkg/internal/frugal"
	"github.com/nodetriage/nodetriage/pkg/internal/history"
	"github.com/nodetriage/nodetriage/pkg/internal/ownnode"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/scripts"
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
	// Cluster is nil without one.
	Cluster *Cluster
	// Listen is the address of the metrics. Socket serves the whole Report, if its directory exists.
	Listen, Socket string
	// WebConfig, if set, is the file that gives Listen its TLS and passwords. ListenProbes, if set, serves the probes without either.
	WebConfig, ListenProbes string
	Log                     *slog.Logger
	// First, if set, is given the first Report.
	First func(*report.Report)
}

type agent struct {
	Options
	metrics *prometheus.Metrics
	// These three are nil without a cluster.
	exporter *kubernetes.Exporter
	pods     *pods.Watcher
	ownNode  *ownnode.Watcher
	// restored is nil once the Node's earlier findings are in state.
	restored <-chan kubernetes.Left
	state    engine.State
	changes  *changes.Tracker
	history  history.Log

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
	a := &agent{Options: options, metrics: prometheus.New(options.Version), changes: changes.NewTracker(options.Root)}
	a.turned.Store(new(time.Now()))
	if a.Cluster != nil {
		a.prepareCluster()
	}
	stop, err := a.serve(ctx)
	if err != nil {
		return err
	}
	defer stop()

	gathering := a.Config.Engine.Gathering()
	gathering.Root, gathering.Node, gathering.Mode, gathering.Observer = a.Root, a.Node, snapshot.Watching, a.metrics.Observer()
	if a.Cluster != nil {
		gathering.Pods, gathering.OwnNode, gathering.Service = a.pods.Pods, a.ownNode.Facts, a.Cluster.service
		a.joinCluster(ctx)
		a.restore(time.After(restoreWait))
	}
	if declared := a.Config.Engine.Site.Scripts; declared != nil {
		runner := scripts.New(declared)
		var running sync.WaitGroup
		running.Go(func() { runner.Run(ctx) })
		defer running.Wait()
		gathering.Scripts = runner.Outcomes
	}
	gatherer := sources.NewGatherer(gathering)
	pace := gatherer.Pace()
	ticker := time.NewTicker(pace)
	defer ticker.Stop()
	for {
		// Reads that the end of ctx cut short say nothing of the node.
		if s, news := gatherer.Gather(ctx); ctx.Err() == nil {
			a.update(ctx, s, news)
			gatherer.Hurry(a.state.Hurried())
			if !a.state.IsCalm() {
				gatherer.Stir()
			}
		}
		if next := gatherer.Pace(); next != pace {
			if next > pace {
				frugal.Rest()
			}
			pace = next
			ticker.Reset(pace)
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
	case left := <-a.restored:
		a.state, a.restored = a.Config.Engine.Restore(a.state, left.Findings, left.Drained), nil
		a.changes.Restore(left.Findings)
		a.history.Restore(left.History, left.Findings)
	case <-giveUp:
	}
}

func (a *agent) update(ctx context.Context, s *snapshot.Snapshot, news bool) {
	previous := a.latest.Load()
	if !news && previous != nil {
		return
	}
	if a.Cluster != nil {
		a.Cluster.routes.SetDirect(sources.Daemons.In(s).Value.Kubelet.APIServer)
	}
	a.restore(nil)
	var result report.Report
	result, a.state = a.Config.Engine.Diagnose(s, a.state)
	a.changes.Describe(ctx, s, result.Findings)
	a.history.Observe(result.Findings, s.Now)
	a.metrics.Publish(&prometheus.Diagnosis{
		Report: &result, Snapshot: s, Codes: a.Config.Engine.Codes,
		CrashLooping: a.state.CrashLooping(), OrphanedUIDs: a.state.Subjects(code.OrphanedSecretMount),
	})
	a.latest.Store(&diagnosis{&result, s})
	// Until the earlier findings are in, a write would reset their start times.
	if a.exporter != nil && a.restored == nil {
		a.exporter.Publish(kubernetes.Update{
			Report: &result, Drain: a.state.Drain(), HeldBack: a.state.HeldBack(), Further: a.state.Conditions(),
			Pods: sources.Pods.In(s).Value, History: a.history.Annotation(), Versions: a.changes.Versions(),
		})
	}
	if len(result.Findings) > 0 && (previous == nil || len(previous.report.Findings) == 0) {
		frugal.Work()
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
