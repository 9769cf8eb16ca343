package kubernetes

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/client-go/util/flowcontrol"

	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	// writeEvery is the least time between writes, unless the verdict gets worse: each wakes every watcher of Nodes in the cluster.
	writeEvery = 30 * time.Second
	// blindGrace keeps a daemon's restart from being written down as blindness.
	blindGrace = 30 * time.Second
	// workloadHold keeps pods that fail now and then from costing two writes each time.
	workloadHold = 5 * time.Minute
	// Prose alone, such as the name of a top holder, is rewritten rewordingBurst times, and then once in rewordEvery.
	rewordingBurst, rewordEvery = 4, 10 * time.Minute
)

// pace says when a change is worth a write.
type pace struct {
	rewordings flowcontrol.PassiveRateLimiter
	written    time.Time
	// Since when only blindness differs, and since when no pod has failed.
	blindSince, wellSince time.Time
	// recovering says that the pods which fail may be those of a fault of the node that has cleared.
	recovering bool
}

func newPace() pace {
	return pace{rewordings: flowcontrol.NewTokenBucketPassiveRateLimiter(float32(1/rewordEvery.Seconds()), rewordingBurst)}
}

// wait returns how long the Node should stay as it is, or 0.
func (p *pace) wait(now time.Time, current, wanted status) time.Duration {
	if wanted.equal(current) {
		p.blindSince, p.wellSince = time.Time{}, time.Time{}
		return 0
	}
	before, after := current.decoded(), wanted.decoded()
	worse := gravity(wanted) > gravity(current) && wanted.verdict != string(report.VerdictUnknown)
	p.blindSince = sinceWhile(now, p.blindSince,
		len(after.Blind) > len(before.Blind) && !worse && slices.EqualFunc(before.Findings, after.Findings, sameFault))
	p.wellSince = sinceWhile(now, p.wellSince,
		current.verdict == string(report.VerdictWorkload) && wanted.verdict == string(report.VerdictHealthy) && len(before.Blind) == 0 && !p.recovering &&
			wanted.further.sameButForWords(current.further))
	// A Node that has registered again has no verdict. Only people set and lift silences, so those cannot flap.
	if worse || current.verdict == "" || silenceChanged(before.Findings, after.Findings) {
		return 0
	}
	if wait := max(p.written.Add(writeEvery).Sub(now), p.blindSince.Add(blindGrace).Sub(now), p.wellSince.Add(workloadHold).Sub(now)); wait > 0 {
		return wait
	}
	if wanted.isRewordingOf(current) && !p.rewordings.TryAccept() {
		return writeEvery
	}
	return 0
}

func (p *pace) wrote(now time.Time, before, after status) {
	// A write that came early delays the next, so a finding that flaps still costs two writes a minute.
	p.written = now.Add(min(max(p.written.Add(writeEvery).Sub(now), 0), writeEvery))
	if before.verdict != after.verdict {
		p.recovering = len(before.decoded().Findings) > 0
	}
}

func sinceWhile(now, since time.Time, holds bool) time.Time {
	if !holds {
		return time.Time{}
	}
	return cmp.Or(since, now)
}

func gravity(s status) int {
	verdicts := []report.Verdict{report.VerdictHealthy, report.VerdictUnknown, report.VerdictWorkload, report.VerdictAtRisk, report.VerdictNode}
	return max(slices.Index(verdicts, report.Verdict(s.verdict)), 0)
}

// isRewordingOf counts a change of blame as one, unless the Node would go on being called sound.
func (s status) isRewordingOf(current status) bool {
	ours, theirs := s.decoded(), current.decoded()
	return s.verdict == current.verdict && s.condition.status == current.condition.status && s.condition.reason == current.condition.reason &&
		s.further.sameButForWords(current.further) && slices.Equal(ours.Blind, theirs.Blind) && slices.EqualFunc(ours.Findings, theirs.Findings, sameFault) &&
		(ours.Blame == theirs.Blame || ours.Blame != report.BlameUnclear)
}

// silenceChanged reports whether a finding on the Node has since been silenced, or no longer is.
func silenceChanged(before, after []report.Finding) bool {
	return slices.ContainsFunc(after, func(f report.Finding) bool {
		return slices.ContainsFunc(before, func(old report.Finding) bool {
			return old.Code == f.Code && old.Subject == f.Subject && old.CausedBy == f.CausedBy && !old.SilencedUntil.Equal(f.SilencedUntil)
		})
	})
}

func sameFault(a, b report.Finding) bool {
	return a.Code == b.Code && a.Subject == b.Subject && a.Severity == b.Severity && a.Confidence == b.Confidence
}
