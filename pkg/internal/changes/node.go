package changes

import (
	"cmp"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// longestBoot is how long a boot is taken to last on a node that runs no pod.
const longestBoot = 5 * time.Minute

// run is one process of a daemon.
type run struct {
	pid     int
	started time.Time
}

// noteBoot takes the boot to have ended with the first pod's sandbox.
func (t *Tracker) noteBoot(s *snapshot.Snapshot) {
	t.booted = sources.Daemons.In(s).Value.Booted
	t.settled = t.booted.Add(min(longestBoot, s.Now.Sub(t.booted)))
	for _, sandbox := range sources.Containers.In(s).Value.Sandboxes {
		if t.isPartOfBoot(sandbox.Created) {
			t.settled = sandbox.Created
		}
	}
	kind := report.ChangeBoot
	if created := sources.OwnNode.In(s).Value.Created; !created.IsZero() && created.Before(t.booted) {
		kind = report.ChangeReboot
	}
	t.note(report.Change{Kind: kind, At: t.booted})
}

func (t *Tracker) isPartOfBoot(at time.Time) bool {
	return !at.Before(t.booted) && !at.After(t.settled)
}

// noteRuns notes the daemons that have started again, and returns the runs that have ended, by daemon.
func (t *Tracker) noteRuns(s *snapshot.Snapshot) (ended map[string]run) {
	for _, daemon := range sources.Daemons.In(s).Value.All() {
		earlier := t.runs[daemon.Name]
		if earlier.pid == daemon.PID {
			continue
		}
		if t.runs[daemon.Name] = (run{daemon.PID, daemon.Started}); earlier.pid != 0 {
			if ended == nil {
				ended = map[string]run{}
			}
			ended[daemon.Name] = earlier
		}
		if daemon.PID != 0 && !t.isPartOfBoot(daemon.Started) {
			t.note(report.Change{Kind: report.ChangeRestart, Name: daemon.Name, At: daemon.Started})
		}
	}
	return ended
}

// noteNode compares the versions that the kubelet reports with those last seen, by this agent or the one before it.
func (t *Tracker) noteNode(s *snapshot.Snapshot) {
	own, node := &sources.OwnNode.In(s).Value, &sources.Daemons.In(s).Value
	compare := func(last *string, recorded, current string, change report.Change) {
		change.From, change.To, change.At = cmp.Or(*last, recorded), current, cmp.Or(change.At, s.Now)
		if change.From != "" && change.To != "" && change.From != change.To {
			t.note(change)
		}
		*last = cmp.Or(change.To, change.From)
	}
	compare(&t.versions.Kernel, own.Recorded.Kernel, own.Versions.Kernel, report.Change{Kind: report.ChangeKernel, At: t.booted})
	compare(&t.versions.Kubelet, own.Recorded.Kubelet, own.Versions.Kubelet, report.Change{Kind: report.ChangeVersion, Name: node.Kubelet.Name, At: node.Kubelet.Started})
	compare(&t.versions.Runtime, own.Recorded.Runtime, own.Versions.Runtime, report.Change{Kind: report.ChangeVersion, Name: node.Runtime.Name, At: node.Runtime.Started})
}

// notePods leaves out the agent's own pod, which changes nothing.
func (t *Tracker) notePods(s *snapshot.Snapshot) {
	all := sources.Pods.In(s).Value
	for i := range all {
		if pod := &all[i]; pod.OfDaemonSet() && !pod.Agent && s.Now.Sub(pod.Created) < kept && !t.isPartOfBoot(pod.Created) {
			t.note(report.Change{Kind: report.ChangePod, Name: pod.Key(), At: pod.Created})
		}
	}
}
