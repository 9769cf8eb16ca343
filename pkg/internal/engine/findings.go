package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Bounds on a report.
const (
	maxPerCode  = 50
	maxEvidence = 6
	maxPods     = 250
	maxSummary  = 600
)

func (d *decision) Report(f check.Finding) {
	if f.NeedsTime && d.mode != snapshot.Watching {
		f.Confidence = report.Suspected
	}
	if f.Unproven && d.code.Scope() == report.ScopeNode && !d.pasted() && !d.facts.Roster.AreSeveralTenants(f.Pods) {
		return // one tenant can make its own pods fail in any way
	}
	if f.Grace > 0 {
		since, enough := d.Lasted(f.Subject, f.Grace)
		if !enough && !d.takesOver(f.Pods) && !d.continues(d.code, func(r *rating) bool { return r.drains }) {
			d.next.troubled = true
			return
		}
		if !d.pasted() {
			f.Since = cmp.Or(f.Since, since)
		}
	}
	d.open(&f)
}

// takesOver reports whether a workload's finding is about a pod that another finding had until now.
// To wait out its grace period would call the node healthy while that pod still fails.
func (d *decision) takesOver(pods []string) bool {
	return d.code.Scope() == report.ScopeWorkload && slices.ContainsFunc(d.before.open, func(open openFinding) bool {
		still := d.next.find(open.Code, open.Subject)
		return slices.ContainsFunc(pods, func(pod string) bool {
			return slices.Contains(open.Pods, pod) && (still == nil || !slices.Contains(still.Pods, pod))
		})
	})
}

func (d *decision) ReportAs(code *catalog.Code, f check.Finding) {
	if open := d.next.find(code.Code, f.Subject); open != nil {
		open.add(f.Pods, f.Evidence...)
		open.Stage = cmp.Or(open.Stage, string(f.Stage))
		return
	}
	(&decision{diagnosis: d.diagnosis, code: code}).Report(f)
}

// open takes a finding, unless its code is disabled or has too many, or its subject has one already. Then it returns nil.
func (d *decision) open(f *check.Finding) *openFinding {
	code, subject := d.code, safetext.Line(f.Subject)
	if slices.Contains(d.Disabled, code.Code) || d.next.find(code.Code, subject) != nil {
		return nil
	}
	previous := d.before.find(code.Code, subject)
	if previous == nil && len(d.next.of(code.Code)) >= maxPerCode {
		d.next.surplus[code.Code]++
		return nil
	}
	taken := report.Finding{
		Code: code.Code, Subject: subject, Area: code.Area, Scope: code.Scope(), Runbook: code.Runbook,
		Severity: cmp.Or(d.Severities[code.Code], f.Severity, code.Severity), Confidence: cmp.Or(f.Confidence, report.Confirmed),
		Summary: safetext.Cut(safetext.Line(f.Summary), maxSummary), Fix: safetext.Lines(string(f.Fix)), Confirm: f.Confirm,
		Since: d.since(f, previous), Blame: f.Blame, Stage: string(f.Stage),
	}
	if taken.Fix == "" {
		taken.Fix = safetext.Lines(code.Fix.Fill(d.facts.Platform))
	}
	if taken.Confidence == report.Suspected && taken.Confirm == "" {
		taken.Confirm = code.Confirm.FillCommand(d.facts.Platform)
	}
	noticed := cmp.Or(d.next.firstSeen[identity{code.Code, f.Subject}], d.facts.Now)
	if previous != nil {
		noticed = previous.noticed
	}
	if taken.Confidence == report.Confirmed && (code.Shared || f.Sharing == check.MayBeShared) {
		taken.Confirm = ""
	}
	d.next.open = append(d.next.open, openFinding{Found: check.Found{Finding: taken, Wording: f.Wording}, Traits: f.Traits, confirm: f.Confirm, noticed: noticed})
	open := &d.next.open[len(d.next.open)-1]
	open.add(f.Pods, f.Evidence...)
	return open
}

func (d *diagnosis) since(f *check.Finding, previous *openFinding) time.Time {
	since := f.Since
	if previous != nil {
		since = previous.Since
	}
	if !d.pasted() {
		since = cmp.Or(since, d.facts.Now)
	}
	return dated(since)
}

// dated returns a time as a report gives it.
func dated(at time.Time) time.Time {
	if at.Year() < 2000 {
		return time.Time{} // dmesg counts from the boot
	}
	return at.UTC().Truncate(time.Second)
}

// add gives a finding more pods and evidence, within bounds and without repeats.
func (f *openFinding) add(pods []string, evidence ...report.Evidence) {
	all := slices.Clone(f.Pods)
	for _, pod := range pods {
		if pod != "" {
			all = append(all, safetext.Line(pod))
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	f.Pods = all[:min(len(all), maxPods)]
	for _, e := range evidence {
		e = report.Evidence{Source: safetext.Line(e.Source), Text: safetext.Line(e.Text)}
		if e.Source != "" && len(f.Evidence) < maxEvidence && !slices.Contains(f.Evidence, e) {
			f.Evidence = append(slices.Clip(f.Evidence), e)
		}
	}
}
