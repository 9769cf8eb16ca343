package sources

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/bpf-free-probes/journal"
	"github.com/nodetriage/nodetriage/bpf-free-probes/logfile"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/logs"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	// reread is how much of this boot's logs is read at start. It stands in for state on disk.
	reread = 15 * time.Minute
	// maxStops bounds the stopped containers that are remembered.
	maxStops = 1024
)

func logsSource(o *Options) Source {
	// The caller reads a copy's logs as it does pasted ones.
	if o.Mode == snapshot.Saved {
		return Spec[snapshot.Logs]{Key: Logs, Read: func(*Options, *snapshot.Snapshot) Reader[snapshot.Logs] { return nil }}
	}
	t := newTail(o)
	return Spec[snapshot.Logs]{
		Key: Logs, Every: tick, Patience: slow, Needs: after(Daemons), Report: reportLogs,
		Urgent: func(l *snapshot.Logs) bool { return l.Urgent },
		Read: func(_ *Options, s *snapshot.Snapshot) Reader[snapshot.Logs] {
			return func(ctx context.Context) (snapshot.Logs, error) { return t.read(ctx, &Daemons.In(s).Value) }
		},
	}
}

func reportLogs(_ *Options, r *snapshot.Reading[snapshot.Logs]) []report.Source {
	entries := slices.Clone(r.Value.Sources)
	if len(entries) == 0 && r.Err != nil {
		return []report.Source{Status("journal", r.Err)}
	}
	for i := range entries {
		if errors.Is(r.Err, host.ErrPending) {
			entries[i].OK, entries[i].Error = false, r.Err.Error()
		}
	}
	return entries
}

// tail follows the node's logs into a tally.
type tail struct {
	root     *host.Root
	tally    *logs.Tally
	entries  logs.Journal
	failures logs.Failures
	spill    logs.Spill

	journal      *journal.Follower
	journalCount count
	files        map[string]*logfile.Follower
	fileCount    count
	// nameLeft is how many more bytes of the kernel's file may belong to a name.
	nameLeft int

	stops   []string
	current snapshot.Logs
	// caughtUp is when the previous read began, if it reached the journal's end.
	caughtUp time.Time
	failing  bool
	// What the read under way has met.
	now             time.Time
	urgent, stopped bool
}

type count struct{ entries, lost uint64 }

func newTail(options *Options) *tail {
	t := &tail{root: options.Root, tally: logs.NewLive(options.Codes, options.Quiet), files: map[string]*logfile.Follower{}}
	for _, code := range options.Codes.Codes {
		t.entries.AnyService = t.entries.AnyService || slices.ContainsFunc(code.Rules, func(rule *catalog.Rule) bool {
			return rule.Live && rule.From == catalog.Daemon
		})
	}
	return t
}

func (t *tail) read(ctx context.Context, node *daemons.Facts) (snapshot.Logs, error) {
	t.now, t.urgent, t.stopped = time.Now(), false, false
	var sources []report.Source
	err := t.readJournal(ctx, node)
	if errors.Is(err, journal.ErrNoJournal) && !node.Systemd && (len(node.LogFiles) > 0 || node.LogsWithheld) {
		err = nil // the node is not meant to have one
	} else {
		sources = append(sources, t.journalCount.source("journal", err))
	}
	if len(node.LogFiles) > 0 {
		fileErr := t.readFiles(node)
		sources, err = append(sources, t.fileCount.source("logfiles", fileErr)), errors.Join(err, fileErr)
	}
	if t.stopped {
		t.current.Stopped = make(map[string]bool, len(t.stops))
		for _, id := range t.stops {
			t.current.Stopped[id] = true
		}
	}
	t.current.Signals, t.current.Failures = t.tally.Signals(t.now), t.failures.Current(t.now)
	// Damage to an archived file fails one read only, and would pass unseen between two diagnoses.
	t.current.Sources, t.current.Urgent = sources, t.urgent || t.failing != (err != nil)
	t.failing = err != nil
	return t.current, err
}

func (c count) source(name string, err error) report.Source {
	s := Status(name, err)
	s.Entries, s.Lost = c.entries, c.lost
	return s
}

func (t *tail) readJournal(ctx context.Context, node *daemons.Facts) error {
	t.entries.Use(node.Kubelet.Unit.Name, node.Runtime.Unit.Name)
	if t.journal == nil {
		t.journal = journal.Follow(t.root, journal.Options{Since: t.now.Add(-reread), BootID: bootID(t.root), Want: t.entries.Wants})
	}
	lost, err := t.journal.Poll(ctx, func(entry *journal.Entry) {
		t.journalCount.lost += t.entries.Suppressed(entry)
		if record := t.entries.Record(entry); record.Origin != 0 {
			t.journalCount.entries++
			t.addEntry(&record)
		}
	})
	t.journalCount.lost += lost
	if t.caughtUp = t.now; err != nil {
		t.caughtUp = time.Time{}
	}
	return err
}

// addEntry knows that an entry is newer than the previous read, even if the wall clock has since stepped forward.
func (t *tail) addEntry(record *logs.Record) {
	if !t.caughtUp.IsZero() && t.now.Sub(record.Time) > t.now.Sub(t.caughtUp) {
		record.Time = t.caughtUp
	}
	t.add(record)
}

func (t *tail) add(record *logs.Record) {
	// Put it on the monotonic clock, so that a step of the wall clock neither ages nor revives it.
	record.Time = t.now.Add(min(record.Time.Sub(t.now), 0))
	t.spill.Mark(record)
	t.urgent = t.tally.Add(record) || t.urgent
	t.failures.Add(record)
	t.current.StopsSeen = t.current.StopsSeen || logs.TellsOfStops(record)
	if id := logs.StoppedContainer(record); id != "" && (len(t.stops) == 0 || t.stops[len(t.stops)-1] != id) {
		t.stops, t.stopped = append(t.stops[max(len(t.stops)-maxStops+1, 0):], id), true
	}
}

func bootID(root *host.Root) string {
	id, _ := root.ReadFile("/proc/sys/kernel/random/boot_id") // without it, time alone selects
	return strings.TrimSpace(string(id))
}
