// Package history keeps a node's ended findings, in the room that one annotation has.
package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	maxSize = 4 << 10
	// One episode fits, with all its changes.
	maxSummary, maxSubject, maxChanges = 300, 200, 6
	// A finding that comes back this soon goes on with its episode, so one that flaps does not push the others out.
	soon = 15 * time.Minute
	// The latest episodes keep their summary.
	inDetail = 3
	// An episode that paged is dropped after those that did not, until it is this old.
	memorable = 7 * 24 * time.Hour
)

// Log follows a node's findings. The zero value has seen none. It is not safe for concurrent use.
type Log struct {
	open  []report.Episode
	ended []report.Episode
	text  string
}

// Of returns a finding as an episode that has not ended.
func Of(f *report.Finding) report.Episode {
	return report.Episode{
		Code: f.Code, Subject: safetext.Cut(f.Subject, maxSubject), Severity: f.Severity, Confidence: f.Confidence, CausedBy: f.CausedBy,
		Summary: safetext.Cut(f.Summary, maxSummary), Since: f.Since, Changes: f.Changes,
	}
}

// Decode reads the annotation. An empty one has no episodes.
func Decode(text string) ([]report.Episode, error) {
	if text == "" {
		return nil, nil
	} else if len(text) > 4*maxSize {
		return nil, fmt.Errorf("it has %d bytes, and an agent writes at most %d", len(text), maxSize)
	}
	var h report.History
	// After a field of the wrong type, Unmarshal still fills in the others.
	err := json.Unmarshal([]byte(text), &h)
	switch {
	case h.SchemaVersion > report.SchemaVersion:
		err = fmt.Errorf("its schemaVersion is %d, and this program knows %d", h.SchemaVersion, report.SchemaVersion)
	case err == nil && h.SchemaVersion < 1:
		err = errors.New("it has no schemaVersion")
	}
	return slices.DeleteFunc(h.Ended, func(e report.Episode) bool { return e.Code == "" || e.Until.IsZero() }), err
}

// Restore takes in what an earlier agent left: its history, and the findings that it had open.
func (l *Log) Restore(text string, open []report.Finding) {
	earlier, _ := Decode(text) // what can be read of a damaged one is kept
	own := l.ended
	l.ended = earlier
	for _, e := range slices.Backward(own) {
		l.add(e)
	}
	for i := range open {
		if e := Of(&open[i]); !slices.ContainsFunc(l.open, isSame(&e)) {
			l.open = append(l.open, e)
		}
	}
	l.fit()
}

// Observe takes the findings that hold now.
func (l *Log) Observe(findings []report.Finding, now time.Time) {
	var open []report.Episode
	for i := range findings {
		if findings[i].Scope != report.ScopeNode {
			continue
		}
		e := Of(&findings[i])
		if at := slices.IndexFunc(l.open, isSame(&e)); at >= 0 {
			e = atItsWorst(e, &l.open[at])
		}
		open = append(open, e)
	}
	anyEnded := false
	for _, e := range slices.Backward(l.open) { // so that a cause comes before the symptoms that end with it
		if !slices.ContainsFunc(open, isSame(&e)) {
			e.Until, anyEnded = now.UTC().Truncate(time.Second), true
			l.add(e)
		}
	}
	if l.open = open; anyEnded {
		l.fit()
	}
}

// Annotation returns the annotation's value, or "" if nothing has ended.
func (l *Log) Annotation() string { return l.text }

func isSame(e *report.Episode) func(report.Episode) bool {
	return func(other report.Episode) bool { return other.Code == e.Code && other.Subject == e.Subject }
}

func gravity(e *report.Episode) (points int) {
	if e.Severity == report.Critical {
		points += 2
	}
	if e.Confidence == report.Confirmed {
		points++
	}
	return points
}

func paged(e *report.Episode) bool {
	return e.Severity == report.Critical && e.Confidence == report.Confirmed
}

// atItsWorst keeps the words that a finding first had at its worst. Later ones tell of its repair.
func atItsWorst(e report.Episode, earlier *report.Episode) report.Episode {
	if gravity(earlier) >= gravity(&e) {
		e.Severity, e.Confidence, e.CausedBy, e.Summary = earlier.Severity, earlier.Confidence, cmp.Or(earlier.CausedBy, e.CausedBy), cmp.Or(earlier.Summary, e.Summary)
	}
	return e
}

func (l *Log) add(e report.Episode) {
	if at := slices.IndexFunc(l.ended, isSame(&e)); at >= 0 && e.Since.Sub(l.ended[at].Until) < soon {
		earlier := l.ended[at]
		e = atItsWorst(e, &earlier)
		e.Since, e.Changes, e.Returns = earlier.Since, joined(earlier.Changes, e.Changes), earlier.Returns+e.Returns+1
		l.ended = slices.Delete(l.ended, at, at+1)
	}
	l.ended = slices.Insert(l.ended, 0, e)
}

// joined adds what changed before a finding came back, while there is room. What it first began with stays.
func joined(first, later []report.Change) []report.Change {
	all := slices.Clone(first)
	for _, change := range later {
		if len(all) < maxChanges && !slices.ContainsFunc(all, func(c report.Change) bool { return c.Kind == change.Kind && c.Name == change.Name }) {
			all = append(all, change)
		}
	}
	return all
}

func (l *Log) fit() {
	fits := func() bool {
		if l.text = ""; len(l.ended) > 0 {
			l.text = string(kubeapi.Encode(report.History{SchemaVersion: report.SchemaVersion, Ended: l.ended}))
		}
		return len(l.text) <= maxSize
	}
	for i := len(l.ended) - 1; i >= 0 && !fits(); i-- {
		if e := &l.ended[i]; slices.ContainsFunc(l.ended, func(cause report.Episode) bool { return cause.Code == e.CausedBy && len(cause.Changes) > 0 }) {
			e.Changes = nil
		}
	}
	for i := len(l.ended) - 1; i >= inDetail && !fits(); i-- {
		l.ended[i].Summary = ""
	}
	for !fits() {
		if latest := &l.ended[0]; len(l.ended) == 1 && (latest.Summary != "" || latest.Changes != nil) { // only if the annotation was edited
			latest.Summary, latest.Changes = "", nil
			continue
		}
		drop := len(l.ended) - 1
		for i := drop; i > 0; i-- {
			if !paged(&l.ended[i]) || l.ended[0].Until.Sub(l.ended[i].Until) > memorable {
				drop = i
				break
			}
		}
		l.ended = slices.Delete(l.ended, drop, drop+1)
	}
}
