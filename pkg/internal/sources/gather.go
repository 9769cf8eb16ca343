package sources

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/containers"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/ownnode"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
)

// How often sources are read.
const (
	tick   = time.Second
	fast   = 5 * time.Second
	medium = 15 * time.Second
	slow   = time.Minute
)

// A node that has been calm for calmAfter is read calmPace times less often. Most of the agent's idle cost is in waking up.
const calmAfter, calmPace = 2 * time.Minute, 2

// How long Gather waits for reads: at first for all of them, later only for quick ones.
const (
	firstWait = containers.Deadline + 2*time.Second
	laterWait = 400 * time.Millisecond
)

// Options say what to gather.
type Options struct {
	Root  *host.Root
	Node  string
	Mode  snapshot.Mode
	Codes *catalog.Catalog
	// Quiet is how long a log line counts.
	Quiet time.Duration
	// Pods returns this node's pods. It is nil without a cluster.
	Pods func(context.Context) ([]pods.Pod, error)
	// OwnNode returns this node's Node, and Service is the address of the API server's Service. Both are zero without a cluster.
	OwnNode  func(context.Context) (ownnode.Facts, error)
	Service  string
	Observer containers.Observer
	// Monitors are the site's. Scripts returns what its scripts last said, and is nil without any.
	Monitors []*custom.Monitor
	Scripts  func() []custom.Outcome
	// Extra are the sources that checks bring with them.
	Extra []Source
}

// Gatherer takes snapshots of a node. It is not safe for concurrent use.
type Gatherer struct {
	options Options
	// all are in the order of a report. A wave's sources are read side by side, and need only those of earlier waves.
	all    []poller
	waves  [][]poller
	latest *snapshot.Snapshot
	// stirred is when the node last gave a reason to look closely, and round when the latest round began.
	stirred, round time.Time
}

// NewGatherer returns a Gatherer that has read nothing yet.
func NewGatherer(options Options) *Gatherer {
	g := &Gatherer{options: options, stirred: time.Now()}
	waveOf := map[snapshot.Name]int{}
	for _, source := range append(list(&g.options), options.Extra...) {
		p, wave := source.start(), 0
		for _, need := range p.needs() {
			wave = max(wave, waveOf[need]+1)
		}
		for wave >= len(g.waves) {
			g.waves = append(g.waves, nil)
		}
		waveOf[p.name()] = wave
		g.all, g.waves[wave] = append(g.all, p), append(g.waves[wave], p)
	}
	return g
}

// Hurry has these sources, and no others, read at least once a minute, whatever that costs.
func (g *Gatherer) Hurry(names []snapshot.Name) {
	for _, p := range g.all {
		p.hurry(slices.Contains(names, p.name()))
	}
}

// Stir has the node read at the full pace, for now and the next few minutes.
func (g *Gatherer) Stir() { g.stirred = time.Now() }

// Pace returns how often Gather should be called for now.
func (g *Gatherer) Pace() time.Duration {
	if time.Since(g.stirred) < calmAfter {
		return tick
	}
	return calmPace * tick
}

// Gather reads the sources that are due, and returns the latest of each.
// news is false if nothing was read that a diagnosis could turn on.
func (g *Gatherer) Gather(ctx context.Context) (latest *snapshot.Snapshot, news bool) {
	now, wait := time.Now(), laterWait
	switch {
	case g.options.Mode != snapshot.Watching:
		wait = longestInterval
	case g.latest == nil:
		wait = firstWait
	}
	// The first source sets the beat for the rest, so that the agent wakes as seldom as it can.
	calm := g.Pace() != tick
	for _, p := range g.all {
		p.calm(calm)
	}
	round := g.all[0].isDue(now) && (!calm || now.Sub(g.round) >= calmPace*fast-slack)
	if round {
		g.round = now
	}
	news, known := round, &snapshot.Snapshot{Now: now}
	if g.latest != nil {
		known.Readings = g.latest.Readings
	}
	for _, wave := range g.waves {
		var polls []func(context.Context) bool
		for _, p := range wave {
			if !round && !p.everyTick() {
				continue
			}
			if poll := p.prepare(ctx, &g.options, known); poll != nil {
				polls = append(polls, poll)
			}
		}
		if len(polls) == 0 {
			continue
		}
		if news = together(ctx, wait, polls) || news; round {
			known = g.snapshot(now)
		}
	}
	if news {
		g.latest = g.snapshot(time.Now())
	}
	return g.latest, news
}

func together(ctx context.Context, wait time.Duration, polls []func(context.Context) bool) (news bool) {
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	if len(polls) == 1 {
		return polls[0](waiting)
	}
	var group sync.WaitGroup
	results := make([]bool, len(polls))
	for i, poll := range polls {
		group.Go(func() { results[i] = poll(waiting) })
	}
	group.Wait()
	return slices.Contains(results, true)
}

func (g *Gatherer) snapshot(now time.Time) *snapshot.Snapshot {
	s := &snapshot.Snapshot{Node: g.options.Node, Mode: g.options.Mode, Now: now}
	for _, p := range g.all {
		p.store(&g.options, s)
	}
	return s
}
