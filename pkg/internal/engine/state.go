package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/failure"
	"github.com/nodetriage/nodetriage/pkg/internal/roster"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// State is all that is remembered between diagnoses. The zero State remembers nothing.
// Diagnose never changes the one that it is given.
type State struct {
	open []openFinding
	// firstSeen holds when each fault was first seen, also those still in their grace period.
	firstSeen    map[identity]time.Time
	memories     snapshot.Readings
	crashLooping int
	// victims holds when each pod was last listed under a critical finding of the node.
	victims map[string]time.Time
	past    roster.Past
	work    map[catalog.Work]work
	refuted map[signalID]refutation
	// drain is the finding of the latest report that sets the condition, and heldBack one that would but for a silence. Either may be nil.
	drain, heldBack *report.Finding
	conditions      []custom.Status
	hurried         []snapshot.Name
	// silences holds, by code, when each ends.
	silences map[string]time.Time
	// troubled says that a source was blind, a pod failed, a line that may raise a finding was logged, or a finding was in its grace period.
	troubled bool
	// surplus counts, by code, the findings that there was no room for.
	surplus map[string]int
}

// Drain returns the finding for which the Node's condition is to be set, or nil.
func (s *State) Drain() *report.Finding { return s.drain }

// HeldBack returns a finding that would set the condition if it were not silenced, or nil.
func (s *State) HeldBack() *report.Finding { return s.heldBack }

// Conditions returns the further ones that the site has asked for.
func (s *State) Conditions() []custom.Status { return s.conditions }

// Hurried returns the readings on which a finding, or a suspicious log line, waits.
func (s *State) Hurried() []snapshot.Name { return s.hurried }

// IsCalm reports whether there is no finding, no planned work, and nothing that may soon lead to either.
func (s *State) IsCalm() bool {
	return !s.troubled && len(s.open)+len(s.work) == 0
}

// Subjects returns those of a code's findings, also of the ones that a report shows as one.
func (s *State) Subjects(code string) (subjects []string) {
	for _, open := range s.of(code) {
		subjects = append(subjects, open.Subject)
	}
	return subjects
}

// CrashLooping counts the workloads that crash-looped at the latest diagnosis, whatever the cause.
func (s *State) CrashLooping() int { return s.crashLooping }

type identity struct{ code, subject string }

type openFinding struct {
	check.Found
	check.Traits
	// confirm is the check's own command, for when the gates make a suspicion of it.
	confirm string
	// noticed is when this agent first saw it. Since may be earlier.
	noticed time.Time
	rating  rating
}

// Restore returns the state with the findings of an earlier run open in it. Those that are found again keep
// their start time, and skip their grace period. drained is the code for which the condition was set, or "".
func (e *Engine) Restore(state State, findings []report.Finding, drained string) State {
	state.open, state.silences = slices.Clone(state.open), map[string]time.Time{}
	for _, finding := range findings {
		state.silences[finding.Code] = finding.SilencedUntil
		code := e.Codes.Lookup(finding.Code)
		finding.Severity = cmp.Or(e.Severities[finding.Code], finding.Severity)
		rated := rating{
			severity: finding.Severity, pages: finding.Faulty(), drains: finding.Faulty() && finding.Code == drained,
			stage: failure.Stage(finding.Stage), harmed: finding.Since, restored: true,
		}
		if open := state.find(finding.Code, finding.Subject); open != nil {
			open.Since, open.noticed, open.rating = finding.Since, finding.Since, rated
		} else if code != nil && !slices.Contains(e.Disabled, finding.Code) {
			finding.CausedBy, finding.Changes = "", nil
			hasLiveRule := slices.ContainsFunc(code.Rules, func(rule *catalog.Rule) bool { return rule.Live })
			state.open = append(state.open, openFinding{
				Found: check.Found{Finding: finding}, Traits: check.Traits{FromLogs: hasLiveRule}, noticed: finding.Since, rating: rated,
			})
		}
	}
	return state
}

// of returns the open findings of a code, in order.
func (s *State) of(code string) (found []*openFinding) {
	for i := range s.open {
		if s.open[i].Code == code {
			found = append(found, &s.open[i])
		}
	}
	return found
}

func (s *State) find(code, subject string) *openFinding {
	for _, open := range s.of(code) {
		if open.Subject == subject {
			return open
		}
	}
	return nil
}
