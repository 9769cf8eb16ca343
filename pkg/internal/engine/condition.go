package engine

import (
	"slices"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/failure"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// drainingHelps reports whether neither the fault nor a cause of it would follow its pods, or be the same on the next node.
func (c *candidate) drainingHelps() bool {
	return !slices.ContainsFunc(c.chain(), func(link *candidate) bool {
		// A drain changes who takes the most, so that counts only until the condition is set.
		moves := (link.open.MayMove || link.open.Culprit != "") && link.gated && c.gated && !c.before.drains
		return moves || !link.code.Drain
	})
}

// chooseDrain picks the finding that sets the condition, and the first that would but for a silence.
func (d *diagnosis) chooseDrain(r *report.Report) {
	for i := range slices.Backward(r.Findings) {
		switch f := &r.Findings[i]; {
		case !d.next.find(f.Code, f.Subject).rating.drains:
		case f.SilencedUntil.IsZero():
			d.next.drain = f
		default:
			d.next.heldBack = f
		}
	}
}

// victimsWereTaken reports whether a finding's harm has ended only because its victims have left the node.
func (d *diagnosis) victimsWereTaken(rated *rating) bool {
	all := d.facts.Roster
	pass := all.LastPass(rated.stage)
	// The runtime does not tell of every stage. Then any container that starts on a node in service must do.
	if pass.IsZero() && !d.isCordoned() {
		pass = all.LastPass(failure.Container)
	}
	if pass.After(rated.harmed) {
		return false
	}
	if rated.restored { // its pods are not known
		return d.isCordoned()
	}
	return len(rated.victims) > 0 && !slices.ContainsFunc(rated.victims, func(key string) bool {
		pod := all.ByKey(key)
		return pod != nil && !pod.Deleted && !pod.Finished
	})
}

// outlastsDrain reports whether a finding that sets the condition has gone from sight without any proof of recovery.
func (d *decision) outlastsDrain(open *openFinding) bool {
	node, rated := d.facts.Node, &open.rating
	if !rated.drains || !d.code.BuiltIn || !d.isCordoned() || d.ruledOut || d.refuted || open.Since.Before(node.Booted) {
		return false
	}
	if d.code.Harm == catalog.Machine && open.FromLogs {
		return true // the kernel falls silent once nothing uses the part
	}
	if node.Kubelet.Started.After(rated.harmed) || node.Runtime.Started.After(rated.harmed) {
		return false // most repairs end with such a restart, and nothing else could show them
	}
	if limit, hasRoom := d.room[open.Subject]; hasRoom && open.Limit != 0 {
		return limit == open.Limit
	}
	return (open.FromPods || open.FromLogs && d.code.Harm == catalog.FailingPods) && d.victimsWereTaken(rated)
}

// furtherConditions decides those that the site has asked for.
func (d *diagnosis) furtherConditions(r *report.Report) (all []custom.Status) {
	if len(d.Site.Conditions) == 0 {
		return nil
	}
	var findings []custom.Rated
	for i := range r.Findings {
		if f := &r.Findings[i]; f.SilencedUntil.IsZero() {
			findings = append(findings, custom.Rated{Finding: f, Code: d.Codes.Lookup(f.Code), Drains: d.next.find(f.Code, f.Subject).rating.drains})
		}
	}
	// One script that fails says nothing of another's condition.
	blind := slices.DeleteFunc(r.Blind(), func(name string) bool { return name == string(sources.Monitors) || name == string(sources.Scripts) })
	outcomes := sources.Outcomes(d.facts)
	for _, c := range d.Site.Conditions {
		all = append(all, c.Status(findings, outcomes, blind))
	}
	return all
}
