// Package engine runs checks over a Snapshot, and makes a Report of what they and the logs find. It owns order, blindness,
// grace periods, state, blame, correlation and the gates on a page, and names no code. It does no I/O and reads no clock.
package engine

import (
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/platform"
	"github.com/nodetriage/nodetriage/pkg/internal/roster"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Settings are what a site may change.
type Settings struct {
	Thresholds check.Thresholds
	// Disabled codes are never reported. Severities replace those that findings would have.
	Disabled   []string
	Severities map[string]report.Severity
	Site       custom.Site
}

// Engine diagnoses nodes.
type Engine struct {
	Settings
	Codes *catalog.Catalog
	// steps has every code, after those that its checks follow.
	steps []step
}

// New returns an engine for the codes as they now stand. It fails if the checks do not fit them, or follow each other in a circle.
func New(codes *catalog.Catalog, checks []check.Check, settings Settings) (*Engine, error) {
	steps, err := plan(codes, checks)
	if err != nil {
		return nil, err
	}
	return &Engine{settings, codes, steps}, nil
}

// Gathering returns the options with which a node's sources give what the engine needs. The caller says which node.
func (e *Engine) Gathering() sources.Options {
	options := sources.Options{Codes: e.Codes, Quiet: e.Thresholds.Quiet, Monitors: e.Site.Monitors}
	for _, step := range e.steps {
		for _, c := range step.checks {
			options.Extra = append(options.Extra, c.Brings...)
		}
	}
	return options
}

// diagnosis is one call of Diagnose.
type diagnosis struct {
	*Engine
	mode snapshot.Mode
	// partlyBlind says that some source could not be read.
	partlyBlind  bool
	facts        *check.Facts
	logs         *snapshot.Reading[snapshot.Logs]
	signals      map[*catalog.Code][]check.Signal
	before, next State
}

// Diagnose returns the report for a snapshot, and the state to pass with the next.
func (e *Engine) Diagnose(s *snapshot.Snapshot, before State) (report.Report, State) {
	d := &diagnosis{
		Engine: e, mode: s.Mode, logs: sources.Logs.In(s), before: before,
		partlyBlind: slices.ContainsFunc(s.Sources, func(source report.Source) bool { return !source.OK }),
		next:        State{firstSeen: map[identity]time.Time{}, refuted: map[signalID]refutation{}, memories: before.memories.Clone(), surplus: map[string]int{}},
	}
	node, current := &sources.Daemons.In(s).Value, d.currentSignals()
	d.facts = &check.Facts{
		Readings: s.Readings, Now: s.Now, Node: node, Platform: platformOf(s), Roster: roster.New(s, current),
		Codes: e.Codes, Thresholds: e.Thresholds, Memories: &d.next.memories,
	}
	d.next.past, d.next.work = d.facts.Roster.Remember(before.past), d.plannedWork()
	d.weigh(current)
	for _, step := range e.steps {
		if d.pasted() || !step.code.OnlyPasted {
			d.decide(step)
		}
	}
	d.next.crashLooping, d.next.victims = d.facts.Roster.CrashLooping(), d.victims()
	d.next.troubled = d.next.troubled || d.partlyBlind || d.logs.Value.Urgent || len(d.facts.Roster.Harms) > 0

	result := report.Report{SchemaVersion: report.SchemaVersion, Node: s.Node, Findings: d.correlate(), Sources: s.Sources, Absent: sources.Absent(s)}
	if result.Sources == nil {
		result.Sources = []report.Source{}
	}
	result.Complete = len(result.Sources) > 0 && len(result.Blind()) == 0 && !d.pasted()
	conclude(&result)
	d.chooseDrain(&result)
	d.next.conditions = d.furtherConditions(&result)
	return result, d.next
}

func platformOf(s *snapshot.Snapshot) platform.Platform {
	node := &sources.Daemons.In(s).Value
	if node.Distribution == "" && s.Guessed != nil {
		node = s.Guessed
	}
	p := platform.Of(node)
	p.Programs, p.Address = sources.Programs.In(s).Value, sources.OwnNode.In(s).Value.IP
	return p
}

func (d *diagnosis) pasted() bool { return d.mode == snapshot.Saved }

func conclude(r *report.Report) {
	if r.Verdict = verdict(r); len(r.Findings) > 0 {
		r.Blame = r.Findings[0].Blame
	}
}

func verdict(r *report.Report) report.Verdict {
	switch {
	case slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Faulty() }):
		return report.VerdictNode
	case slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Scope == report.ScopeNode }):
		return report.VerdictAtRisk
	case len(r.Findings) > 0:
		return report.VerdictWorkload
	case r.Complete:
		return report.VerdictHealthy
	default:
		return report.VerdictUnknown
	}
}
