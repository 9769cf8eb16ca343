package check

import (
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/pkg/internal/roster"
)

// ReportStopped reports a daemon's absence. A single look proves it only if systemd has stopped trying.
func (p *Pass) ReportStopped(daemon *daemons.Daemon, f Finding) {
	unit := daemon.Unit
	if unit.ActiveState != "" {
		f.Evidence = append(f.Evidence, Observed("systemd", "%s is %s (%s), result %s", unit.Name, unit.ActiveState, unit.SubState, unit.Result))
	}
	f.Grace, f.NeedsTime = RestartGrace, unit.ActiveState != "inactive" && unit.ActiveState != "failed"
	p.Report(f)
}

// JustBooted reports whether the node is known to have been up for less than the given time.
func (p *Pass) JustBooted(within time.Duration) bool {
	return !p.Node.Booted.IsZero() && p.Now.Sub(p.Node.Booted).Abs() < within
}

// SilentFor returns a Refutes for lines that the kubelet repeats for as long as they are true.
func SilentFor(silence time.Duration) func(*Pass, *Signal) bool {
	return func(p *Pass, s *Signal) bool { return p.FellSilent(s, silence) }
}

// KilledWithoutLimit reports whether a container was lately killed for memory although it has no limit of its own to hit.
func (p *Pass) KilledWithoutLimit(run *roster.Run) bool {
	return run.Limit == roster.Unlimited && run.OOMKilled() && p.Now.Sub(run.LastExit().Finished) < p.Thresholds.Quiet
}
