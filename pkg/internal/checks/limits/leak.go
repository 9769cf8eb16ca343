package limits

import (
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/bpf-free-probes/limits"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/say"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/platform"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
)

const (
	sampleEvery = 5 * time.Minute
	// A forecast takes between half an hour and three hours of samples.
	fewestSamples, mostSamples = 7, 36
	forecastHorizon            = 24 * time.Hour
	// descriptorsPerPod is more than any daemon needs for a pod of a few containers.
	descriptorsPerPod = 25
)

// descriptorHistory holds the floor of one process's descriptor count in each period.
// Floors ignore bursts; only what is never given back raises them.
type descriptorHistory struct {
	pid     int
	samples []descriptorSample
	// current is the period under way.
	current descriptorSample
	// due is the forecast that was last announced.
	due time.Time
}

type descriptorSample struct {
	at   time.Time
	open float64
	pods int
}

func (h descriptorHistory) with(sample descriptorSample) descriptorHistory {
	switch {
	case h.current.at.IsZero():
		h.current = sample
	case sample.at.Sub(h.current.at) >= sampleEvery:
		h.samples = append(slices.Clone(h.samples[max(len(h.samples)-mostSamples+1, 0):]), h.current)
		h.current = sample
	case sample.open < h.current.open:
		h.current.open, h.current.pods = sample.open, sample.pods
	}
	return h
}

// growth returns the descriptors gained in an hour, if the gain is steady and more pods do not explain it.
func (h descriptorHistory) growth() (perHour float64, steady bool) {
	// What was given back was not leaked: start again after a fall.
	samples := h.samples
	for i := len(samples) - 1; i > 0; i-- {
		left := float64(max(samples[i-1].pods-samples[i].pods, 0)) * descriptorsPerPod
		if samples[i].open < samples[i-1].open*0.98-left {
			if samples = samples[i:]; len(samples) < mostSamples/2 {
				return 0, false // it may be a sawtooth
			}
			break
		}
	}
	if len(samples) < fewestSamples {
		return 0, false
	}
	rises := 0
	for i := 1; i < len(samples); i++ {
		if samples[i].open > samples[i-1].open {
			rises++
		}
	}
	first, last := samples[0], samples[len(samples)-1]
	gain := last.open - first.open - float64(max(last.pods-first.pods, 0))*descriptorsPerPod
	ongoing := last.open > samples[len(samples)-3].open && h.current.open >= last.open*0.98
	return gain / last.at.Sub(first.at).Hours(), ongoing && gain > 0 && rises*4 >= (len(samples)-1)*3
}

// histories are by daemon name.
const histories check.Memory[map[string]descriptorHistory] = "descriptor histories"

// DescriptorLeak finds a daemon whose descriptors grow steadily, and will reach its limit within a day.
func DescriptorLeak() check.Check {
	return check.Check{
		Code: code.FileDescriptorLeak, Needs: check.Readings(sources.Limits), Optional: check.Readings(sources.Containers),
		Follows: []string{code.FileDescriptorsExhausted},
		Run: func(p *check.Pass) {
			before, next := histories.Recall(p), map[string]descriptorHistory{}
			for _, daemon := range p.Node.All() {
				open, running := sources.Limits.In(p).Value.Processes[daemon.PID]
				if !running {
					continue
				}
				history := before[daemon.Name]
				if history.pid != daemon.PID {
					history = descriptorHistory{pid: daemon.PID}
				}
				history = history.with(descriptorSample{p.Now, float64(open.Used), runningPods(p)})
				history.due = forecast(p, &daemon, open, history)
				next[daemon.Name] = history
			}
			histories.Keep(p, next)
		},
	}
}

// forecast reports the daemon's leak, if it has one. It returns the time that has been announced for its end.
func forecast(p *check.Pass, daemon *daemons.Daemon, open limits.Descriptors, history descriptorHistory) (due time.Time) {
	if previous := p.WasOpen(daemon.Name); previous != nil && len(history.samples) < fewestSamples && daemon.Started.Before(previous.Since) {
		p.CannotTell(daemon.Name) // the agent was restarted, not the daemon
	}
	perHour, steady := history.growth()
	hours := (float64(open.Limit) - float64(open.Used)) / perHour
	if due = history.due; !steady || hours > forecastHorizon.Hours() || p.IsReported(code.FileDescriptorsExhausted, daemon.Name) {
		return due
	}
	// The time is announced anew only if it moves by much, since each change is a write to the Node.
	if left := time.Duration(hours * float64(time.Hour)); p.Now.Add(left).Sub(due).Abs() > max(left/4, 30*time.Minute) {
		due = p.Now.Add(left)
	}
	service := platform.ServiceOf(daemon)
	p.Report(check.Finding{
		Subject: daemon.Name,
		Text: p.Say(say.FileDescriptorLeakForecast(daemon.Name, daemon.PID, open.Limit, due.UTC().Round(10*time.Minute).Format("15:04 UTC on 2 Jan"),
			commonestKind(open), p.Platform.SparedByRestart(service), p.Platform.Restart(service))),
		Evidence: append(descriptorEvidence(daemon, open), check.Observed("forecast", "%.0f more an hour, beyond what new pods account for", perHour)),
	})
	return due
}
