package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/failure"
	"github.com/nodetriage/nodetriage/pkg/internal/roster"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// rating is what the gates made of a finding. Checks never see it: they go on from what they themselves reported.
type rating struct {
	severity report.Severity
	// pages and drains say that it was confirmed and critical, and that it asked for the condition.
	pages, drains bool
	// victims are the pods that it last hurt, at that stage and time.
	victims []string
	stage   failure.Stage
	harmed  time.Time
	// restored says that an earlier agent rated it, and that no harm has been seen since.
	restored bool
	// criticalUntil bridges the pauses between its victims' tries.
	criticalUntil time.Time
}

// candidate is a finding on its way through the gates.
type candidate struct {
	*report.Finding
	open *openFinding
	code *catalog.Code
	// before is zero for a new finding.
	before rating
	cause  *candidate
	// gated is false for a user's code or severity, and for what a person brings: those keep the effect that they declare.
	gated bool

	excuse string
	harm   bool
}

// gate lowers the findings that may not page, and notes which ask for the condition. causes holds each finding's cause, or -1.
func (d *diagnosis) gate(findings []report.Finding, causes []int) {
	all := make([]candidate, len(findings))
	for i := range findings {
		c, f := &all[i], &findings[i]
		c.Finding, c.open, c.code = f, d.next.find(f.Code, f.Subject), d.Codes.Lookup(f.Code)
		c.gated = c.code.BuiltIn && f.Scope == report.ScopeNode && d.Severities[f.Code] == "" && !d.pasted()
		if previous := d.before.find(f.Code, f.Subject); previous != nil {
			c.before = previous.rating
		}
		if c.open.rating = c.before; causes[i] >= 0 {
			c.cause = &all[causes[i]]
		}
	}
	for i := range all {
		d.weighHarm(&all[i])
	}
	for i := range all {
		c := &all[i]
		if c.gated {
			d.lower(c)
		}
		c.open.rating.severity, c.open.rating.pages = c.Severity, c.Faulty()
		c.open.rating.drains = c.Faulty() && c.drainingHelps()
	}
	d.silence(all)
}

// chain returns the finding and its causes.
func (c *candidate) chain() (all []*candidate) {
	for ; c != nil; c = c.cause {
		all = append(all, c)
	}
	return all
}

// weighHarm finds the planned work behind a finding, or else its harm. The harm of a symptom is that of its causes too.
func (d *diagnosis) weighHarm(c *candidate) {
	if c.Severity != report.Critical || c.Scope != report.ScopeNode {
		return
	}
	// Work never lowers a finding that is open: controllers cordon in answer to it.
	for _, link := range c.chain() {
		if !c.gated || link.before.severity == report.Critical {
			break
		}
		if c.excuse = d.excuse(link.open, link.code); c.excuse != "" {
			return
		}
	}
	// The kubelet soon evicts a pod that takes a vital sign away. If that is all that happens, the node has worked as it should.
	relieved := c.open.Culprit != "" && c.before.severity != report.Critical && d.facts.Now.Sub(c.Since) < together
	isHarm := c.code.Harm != catalog.FailingPods && !relieved
	for _, link := range c.chain() {
		victims, rated := d.victimsOf(c.Pods, link.open.Culprit), &link.open.rating
		if len(victims) == 0 && !isHarm {
			continue
		}
		if !link.harm {
			rated.victims, rated.stage = nil, ""
		}
		for _, harm := range victims {
			rated.victims, rated.stage = append(rated.victims, harm.Pod), harm.Stage
		}
		link.harm, rated.restored, rated.harmed, rated.criticalUntil = true, false, d.facts.Now, d.facts.Now.Add(together)
	}
}

// victimsOf returns how the pods that a finding lists fail. A workload that runs the node short does not page by hurting itself,
// nor by the exits of its tenant's other pods, which can print and die as they please.
func (d *diagnosis) victimsOf(listed []string, culpritKey string) (victims []*roster.Harm) {
	culprit := d.facts.Roster.ByKey(culpritKey)
	for _, pod := range listed {
		harm := d.facts.Roster.HarmTo(pod)
		switch {
		case harm == nil || !harm.Lasting:
		case culprit != nil && roster.Workload(harm.Of) == roster.Workload(culprit):
		case culprit != nil && harm.Of.Namespace == culprit.Namespace && harm.IsOwnProcess() && !roster.IsSystem(culprit):
		default:
			victims = append(victims, harm)
		}
	}
	return victims
}

// lower applies the gates to one finding.
func (d *diagnosis) lower(c *candidate) {
	rated := &c.open.rating
	if rated.restored && rated.criticalUntil.IsZero() {
		rated.criticalUntil = d.facts.Now.Add(together)
	}
	// Blindness shows no harm, and ends none.
	harmUnknown := sources.Daemons.In(d.facts).Copied || c.before.severity == report.Critical && (!d.facts.Roster.RunsKnown || sources.Pods.In(d.facts).Failed())
	switch {
	case !c.harm && c.code.Harm == catalog.FailingPods && c.before.drains && d.victimsWereTaken(rated):
		c.Severity, c.Confidence, c.Confirm = report.Critical, report.Confirmed, ""
	case c.Severity != report.Critical:
	case c.excuse != "":
		c.Severity = report.Warning
		c.Fix = "If this is planned, there is nothing to do. On a node that has pods, it turns critical after 5 minutes.\n" + c.Fix
		c.explain("this looks planned, since " + c.excuse)
		return
	case c.harm, harmUnknown, c.before.severity == report.Critical && d.facts.Now.Before(rated.criticalUntil):
	case c.open.Culprit != "":
		c.Severity = report.Warning
		c.explain("no other tenant is hurt")
	default:
		c.Severity = report.Warning
		c.explain("no pod keeps failing because of it")
	}
	if c.Faulty() && !c.before.pages && slices.ContainsFunc(c.chain(), (*candidate).mayBeShared) {
		c.Confidence, c.Blame = report.Suspected, report.BlameUnclear
		c.Confirm = cmp.Or(c.open.confirm, c.code.Confirm.FillCommand(d.facts.Platform))
		c.explain("nothing shows that this node is the cause, so see whether others have it too")
	}
}

func (c *candidate) explain(clause string) {
	c.Summary = safetext.Cut(strings.TrimSuffix(c.Summary, ".")+"; "+clause+".", maxSummary)
}

func (c *candidate) mayBeShared() bool {
	return c.gated && (c.open.Sharing == check.MayBeShared || c.open.Sharing == check.AsTheCodeSays && c.code.Shared)
}
