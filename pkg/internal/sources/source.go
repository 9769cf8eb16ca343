// Package sources reads a node into a Snapshot. Each source is a value in a list, and is read at its own pace.
package sources

import (
	"context"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Source is a Spec of any type.
type Source interface{ start() poller }

// Spec declares a source.
type Spec[T any] struct {
	Key snapshot.Key[T]
	// PartOf, if set, is the source whose name a report gives this one's errors under.
	PartOf string
	// Every is its pace. Stretch, if set, multiplies that by what the latest value cost to read.
	Every   time.Duration
	Stretch func(*T) int
	// Costly has it read calmPace times less often while the node is calm.
	Costly bool
	// Patience is how long a read may take before the source is blind; 0 means 30 seconds.
	Patience time.Duration
	// Needs are the sources to read first.
	Needs []snapshot.Name
	// Read prepares a read from what is known so far. It returns nil if there is nothing to read on this node.
	Read func(*Options, *snapshot.Snapshot) Reader[T]
	// Transient drops the latest reading while there is nothing to read.
	Transient bool
	// Urgent, if set, says whether a reading is worth a diagnosis between two rounds.
	Urgent func(*T) bool
	// Report, if set, replaces the one entry that the source has in a report.
	Report func(*Options, *snapshot.Reading[T]) []report.Source
}

// Reader makes one read. It runs apart from the gatherer, and may be left behind if it hangs.
type Reader[T any] func(context.Context) (T, error)

// Live declares a source that is one probe of a running node.
func Live[T any](key snapshot.Key[T], every time.Duration, probe func(*host.Root) (T, error)) Source {
	return Spec[T]{Key: key, Every: every, Needs: []snapshot.Name{Daemons}, Read: func(o *Options, s *snapshot.Snapshot) Reader[T] {
		if !isRunning(o, s) {
			return nil
		}
		return func(context.Context) (T, error) { return probe(o.Root) }
	}}
}

// isRunning reports whether the root is a running system whose daemons have been looked for.
func isRunning(o *Options, s *snapshot.Snapshot) bool {
	return o.Root.Live() && Daemons.In(s).Value.Kubelet.RootDir != ""
}

// isWatchable reports whether the node can be probed, and is the one that the snapshot is about.
func isWatchable(o *Options, s *snapshot.Snapshot) bool {
	return o.Mode != snapshot.Saved && isRunning(o, s) && Daemons.In(s).Value.Distribution != ""
}

// Status is a source's entry in a report.
func Status(name string, err error) report.Source {
	if err == nil {
		return report.Source{Name: name, OK: true}
	}
	return report.Source{Name: name, Error: safetext.Cut(safetext.Line(safetext.Redact(err.Error())), 400)}
}

// poller is a source that is being read.
type poller interface {
	name() snapshot.Name
	needs() []snapshot.Name
	// everyTick reports whether the source is read between rounds too.
	everyTick() bool
	isDue(now time.Time) bool
	hurry(bool)
	calm(bool)
	// prepare returns the poll to make, or nil. A poll waits until its context ends, and says whether it has news.
	prepare(ctx context.Context, o *Options, s *snapshot.Snapshot) func(waiting context.Context) bool
	store(*Options, *snapshot.Snapshot)
}

type polled[T any] struct {
	Spec[T]
	probe probe[T]
}

func (spec Spec[T]) start() poller {
	return &polled[T]{spec, probe[T]{every: spec.Every, patience: spec.Patience, stretch: spec.Stretch}}
}

func (p *polled[T]) name() snapshot.Name      { return p.Key }
func (p *polled[T]) needs() []snapshot.Name   { return p.Needs }
func (p *polled[T]) everyTick() bool          { return p.Every <= tick }
func (p *polled[T]) isDue(now time.Time) bool { return p.probe.pending || p.probe.due(now) }

func (p *polled[T]) hurry(hurried bool) { p.probe.hurried = hurried }

func (p *polled[T]) calm(calm bool) { p.probe.relaxed = calm && p.Costly }

func (p *polled[T]) prepare(ctx context.Context, o *Options, s *snapshot.Snapshot) func(context.Context) bool {
	read, now := p.Read(o, s), s.Now
	p.probe.mayStartLate = p.Transient && o.Mode == snapshot.Watching
	if read == nil && p.Transient {
		p.probe.Reading = snapshot.Reading[T]{}
	}
	if read == nil || !p.isDue(now) {
		return nil
	}
	return func(waiting context.Context) bool {
		// A single look waits long, but still gives up on a read that hangs.
		if o.Mode != snapshot.Watching && !p.everyTick() {
			var cancel context.CancelFunc
			waiting, cancel = context.WithTimeout(waiting, max(p.Patience, defaultPatience))
			defer cancel()
		}
		fresh := p.probe.poll(waiting, now, func() (T, error) { return read(ctx) })
		return fresh && (p.Urgent == nil || p.Urgent(&p.probe.Value))
	}
}

func (p *polled[T]) store(o *Options, s *snapshot.Snapshot) {
	reading := &p.probe.Reading
	if !reading.Asked {
		return
	}
	reading.Copied = !o.Root.Live()
	p.Key.Put(s, *reading)
	switch {
	case p.Report != nil:
		s.Sources = append(s.Sources, p.Report(o, reading)...)
	case p.PartOf == "":
		s.Sources = append(s.Sources, Status(string(p.Key), reading.Err))
	default:
		if at := slices.IndexFunc(s.Sources, func(whole report.Source) bool { return whole.Name == p.PartOf && whole.OK }); at >= 0 {
			s.Sources[at] = Status(p.PartOf, reading.Err)
		}
	}
}
