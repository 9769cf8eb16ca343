package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// decision is the work on one code. It is the check.Engine of that code's checks.
type decision struct {
	*diagnosis
	code *catalog.Code
	// follows and followsAll are those of the check that is running.
	follows    []string
	followsAll bool
	// remaining are the code's signals that have been neither refuted nor discarded.
	remaining []check.Signal
	// unknown holds the subjects that could not be decided.
	unknown    []string
	allUnknown bool
	// ruledOut and refuted say that the node shows the fault, or one of its signals, to be over.
	ruledOut, refuted bool
	// room holds, by subject, the limits that are not near.
	room map[string]uint64
}

func (d *diagnosis) decide(s step) {
	dec := &decision{diagnosis: d, code: s.code, remaining: d.signals[s.code]}
	pass := &check.Pass{Facts: d.facts, Engine: dec, Code: s.code}
	for _, c := range s.checks {
		if c.OnlyPasted && !d.pasted() {
			continue
		}
		dec.follows, dec.followsAll = c.Follows, c.FollowsAll
		if c.Refutes != nil && !d.pasted() {
			dec.dropRefuted(func(signal *check.Signal) bool { return c.Refutes(pass, signal) })
		}
		if d.blind(&c) {
			dec.CannotTellAny()
		} else if c.Run != nil {
			c.Run(pass)
		}
	}
	dec.reportSignals()
	dec.keepUnknown()
	if len(dec.remaining) > 0 || len(d.next.of(s.code.Code)) > 0 {
		for _, c := range s.checks {
			d.next.hurried = slices.Concat(d.next.hurried, c.Needs, c.Consults)
		}
	}
}

func (d *diagnosis) blind(c *check.Check) bool {
	// A copy of a node promises no file, so an error in reading it only means that it lacks one.
	return c.NeedsRuns && !d.facts.Roster.RunsKnown ||
		slices.ContainsFunc(c.Needs, func(key snapshot.Name) bool { return !key.StatusIn(d.facts).OK() }) ||
		!d.pasted() && slices.ContainsFunc(c.Optional, func(key snapshot.Name) bool { return key.StatusIn(d.facts).Failed() })
}

func (d *decision) CannotTell(subject string) { d.unknown = append(d.unknown, subject) }

func (d *decision) CannotTellAny() { d.allUnknown = true }

func (d *decision) RuleOut() { d.ruledOut = true }

func (d *decision) HasRoom(subject string, limit uint64) {
	if d.before.find(d.code.Code, subject) == nil {
		return
	}
	if d.room == nil {
		d.room = map[string]uint64{}
	}
	d.room[subject] = limit
}

// keepUnknown carries over the findings that could be neither confirmed nor cleared, before any later check looks for them.
func (d *decision) keepUnknown() {
	for _, open := range d.before.of(d.code.Code) {
		if d.next.find(open.Code, open.Subject) != nil {
			continue
		}
		// What was logged before a reboot is over, whether or not the log can be read.
		logsBlind := open.FromLogs && !d.ruledOut && d.logs.Err != nil && !open.Since.Before(d.facts.Node.Booted)
		if d.allUnknown || logsBlind || slices.Contains(d.unknown, open.Subject) || d.outlastsDrain(open) {
			d.next.open = append(d.next.open, *open)
		}
	}
}

func (d *decision) Previous() (found []check.Found) {
	for _, open := range d.before.of(d.code.Code) {
		found = append(found, open.Found)
	}
	return found
}

func (d *decision) Earlier() (found []check.Found) {
	for i := range d.next.open {
		if open := &d.next.open[i]; d.isFollowed(open) {
			found = append(found, open.Found)
		}
	}
	return found
}

func (d *decision) AnyEarlier(fits func(*check.Found) bool) bool {
	for i := range d.next.open {
		if open := &d.next.open[i]; d.isFollowed(open) && fits(&open.Found) {
			return true
		}
	}
	return false
}

func (d *decision) isFollowed(open *openFinding) bool {
	followed := d.followsAll && open.Code != d.code.Code || slices.Contains(d.follows, open.Code) || d.code.Scope() == report.ScopeWorkload && open.Scope == report.ScopeNode
	return followed && d.Codes.Lookup(open.Code).BuiltIn
}

func (d *decision) Lasted(subject string, grace time.Duration) (since time.Time, enough bool) {
	id, now := identity{d.code.Code, subject}, d.facts.Now
	since = cmp.Or(d.before.firstSeen[id], now)
	d.next.firstSeen[id] = since
	return since, d.mode != snapshot.Watching || now.Sub(since) >= grace || d.before.find(id.code, subject) != nil
}
