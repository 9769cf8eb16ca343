// Package kernel checks the kernel's own state. Most of its faults show only in its log, and need no check.
package kernel

import (
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/clock"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/say"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const kernelClock snapshot.Key[clock.Facts] = "clock"

// Clock finds a time daemon that does not get the clock synchronized. Without a daemon, the hypervisor may keep it.
func Clock() check.Check {
	return check.Check{
		Code:   code.ClockUnsynchronized,
		Brings: []sources.Source{sources.Live(kernelClock, time.Minute, clock.Read)},
		Needs:  check.Readings(kernelClock),
		Run: func(p *check.Pass) {
			facts := &kernelClock.In(p).Value
			if facts.Synchronized || facts.Daemon == "" || p.JustBooted(check.BootGrace) {
				return
			}
			p.Report(check.Finding{
				Text: p.Say(say.ClockUnsynchronizedDaemonRuns(facts.Daemon)), Grace: 10 * time.Minute, NeedsTime: true,
				Evidence: []report.Evidence{check.Observed("adjtimex", "the kernel has no bound on the clock's error")},
			})
		},
	}
}
