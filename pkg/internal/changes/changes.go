// Package changes notes what changes on a running node, and tells each finding what came shortly before it.
package changes

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/order"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	// window is how long before a finding a change counts. slack allows for a start time that was cut to the second.
	window, slack = 30 * time.Minute, 2 * time.Second
	// kept is longer than that, since a finding may be dated back to a line that was logged before the agent started.
	kept = 2 * window
	// A finding lists maxListed changes, and at most maxOfKind of one kind. maxNoted of each kind are remembered.
	maxListed, maxOfKind, maxNoted = 6, 3, 64
	maxName                        = 150
)

// Tracker follows one node. It is not safe for concurrent use.
type Tracker struct {
	root *host.Root
	// What happens between the boot and settled is part of the boot.
	booted, settled time.Time
	noted           []noted
	listed          map[identity][]report.Change

	files    files
	runs     map[string]run
	versions kubeapi.Versions
}

// noted is a change, and when it took effect. For a daemon's file, that can be days later.
type noted struct {
	report.Change
	effective time.Time
}

type identity struct {
	code, subject string
	since         int64
}

func identityOf(f *report.Finding) identity { return identity{f.Code, f.Subject, f.Since.Unix()} }

// NewTracker returns a Tracker of the node at root.
func NewTracker(root *host.Root) *Tracker {
	return &Tracker{root: root, listed: map[identity][]report.Change{}, runs: map[string]run{}}
}

// Restore takes in what an earlier agent had listed. It may have seen what can no longer be found.
func (t *Tracker) Restore(findings []report.Finding) {
	for i := range findings {
		t.listed[identityOf(&findings[i])] = findings[i].Changes
	}
}

// Versions returns those last seen, for the next agent to compare with.
func (t *Tracker) Versions() kubeapi.Versions { return t.versions }

// Describe notes what has changed since the last call, and gives each finding its changes. A copy of a node's files has none.
func (t *Tracker) Describe(ctx context.Context, s *snapshot.Snapshot, findings []report.Finding) {
	node := &sources.Daemons.In(s).Value
	if node.Booted.IsZero() || node.Distribution == "" {
		return
	}
	if t.booted.IsZero() {
		t.noteBoot(s)
	}
	isNew := func(f report.Finding) bool {
		_, known := t.listed[identityOf(&f)]
		return !known
	}
	ended := t.noteRuns(s)
	if len(ended) > 0 || slices.ContainsFunc(findings, isNew) || s.Now.Sub(t.files.scanned) >= scanEvery {
		t.noteFiles(ctx, s)
	}
	for daemon, run := range ended {
		t.noteTakenUp(daemon, run, s.Now)
	}
	t.noteNode(s)
	t.notePods(s)
	t.noted = slices.DeleteFunc(t.noted, func(n noted) bool { return s.Now.Sub(n.effective) > kept })

	listed := make(map[identity][]report.Change, len(findings))
	for i := range findings {
		f := &findings[i]
		f.Changes = t.before(f.Since, t.listed[identityOf(f)])
		listed[identityOf(f)] = f.Changes
	}
	t.listed = listed
}

// note takes a change that had its effect at once.
func (t *Tracker) note(change report.Change) { t.noteLate(change, change.At) }

func (t *Tracker) noteLate(change report.Change, effective time.Time) {
	change.Name, change.At = safetext.Cut(safetext.Line(change.Name), maxName), change.At.UTC().Truncate(time.Second)
	oldest, alike := -1, 0
	for i, n := range t.noted {
		if n.Change == change && n.effective.Equal(effective) {
			return
		}
		if n.Kind == change.Kind {
			if alike++; oldest < 0 || n.effective.Before(t.noted[oldest].effective) {
				oldest = i
			}
		}
	}
	switch {
	case alike < maxNoted:
		t.noted = append(t.noted, noted{change, effective})
	case effective.After(t.noted[oldest].effective):
		t.noted[oldest] = noted{change, effective}
	}
}

// before returns the changes that led up to a time. Those already listed stay, so that a finding's list does not shift as it ages.
func (t *Tracker) before(since time.Time, listed []report.Change) []report.Change {
	var more []noted
	for _, n := range t.noted {
		if lead := since.Sub(n.effective); lead > -slack && lead < window {
			more = append(more, n)
		}
	}
	slices.SortFunc(more, func(a, b noted) int {
		return cmp.Or(order.TrueFirst(isRare(a.Kind), isRare(b.Kind)), b.effective.Compare(a.effective), b.At.Compare(a.At), cmp.Compare(a.Name, b.Name))
	})
	all := slices.Clone(listed)
	for _, n := range more {
		alike, repeats := 0, false
		for _, other := range all {
			repeats = repeats || subjectOf(other) == subjectOf(n.Change)
			if other.Kind == n.Kind {
				alike++
			}
		}
		if len(all) < maxListed && alike < maxOfKind && !repeats {
			all = append(all, n.Change)
		}
	}
	// Within one second, a restart is likelier to follow an edit than to come before it.
	slices.SortStableFunc(all, func(a, b report.Change) int {
		return cmp.Or(a.At.Compare(b.At), order.TrueFirst(a.Kind != report.ChangeRestart, b.Kind != report.ChangeRestart))
	})
	return all
}

// isRare reports whether a kind of change is listed ahead of later ones of other kinds.
func isRare(kind report.ChangeKind) bool {
	return slices.Contains([]report.ChangeKind{report.ChangeKernel, report.ChangeVersion, report.ChangeReboot, report.ChangeBoot}, kind)
}

// subjectOf is the same for two changes of which only one is worth listing.
func subjectOf(c report.Change) report.Change {
	switch c.Kind {
	case report.ChangeRemoved:
		c.Kind = report.ChangeFile
	case report.ChangeReboot:
		c.Kind = report.ChangeBoot
	}
	return report.Change{Kind: c.Kind, Name: c.Name}
}
