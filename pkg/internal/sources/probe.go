package sources

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
)

// probe reads one source at its own pace. A read that is slow leaves the previous
// reading in place; one that hangs makes the source unavailable, and holds up no other.
type probe[T any] struct {
	every time.Duration
	// patience is how long a read may take; 0 means defaultPatience.
	patience time.Duration
	// stretch, if set, multiplies every by what the latest value cost to read.
	stretch func(*T) int
	// mayStartLate lets a first read be slow too, for a source that checks can do without.
	mayStartLate bool
	// hurried keeps stretch from going beyond a minute.
	hurried bool
	// relaxed multiplies the interval by calmPace.
	relaxed bool

	snapshot.Reading[T]
	guard   host.Guard[T]
	pending bool
	started time.Time
}

const (
	defaultPatience = 30 * time.Second
	longestInterval = 10 * time.Minute
	// slack keeps a tick that comes a little early from putting a read off for a whole tick.
	slack = 200 * time.Millisecond
)

// due reports whether poll would start a read.
func (p *probe[T]) due(now time.Time) bool {
	interval := p.every
	if p.Err != nil {
		interval = min(interval, 2*fast)
	} else if p.stretch != nil {
		interval = min(interval*time.Duration(max(p.stretch(&p.Value), 1)), longestInterval)
	}
	if p.relaxed {
		interval = min(calmPace*interval, longestInterval)
	}
	if p.hurried {
		interval = min(interval, slow)
	}
	return !p.pending && (!p.Asked || now.Sub(p.started) >= interval-slack)
}

// poll starts read if it is due, and waits for it until ctx ends. read runs apart from the
// caller, and so must use only copies. The result says whether the reading is new.
func (p *probe[T]) poll(ctx context.Context, now time.Time, read func() (T, error)) bool {
	switch {
	case p.pending:
		// It has had its wait: only look whether it has returned.
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		cancel()
	case p.due(now):
		p.started = now
	default:
		return false
	}
	value, err := p.guard.Run(ctx, read)
	p.pending = errors.Is(err, host.ErrPending)
	// What a read that hung brings back is as old as the hang, so the source stays blind until the next.
	if now.Sub(p.started) > max(p.patience, defaultPatience) || p.pending && !p.Asked && !p.mayStartLate {
		p.Asked, p.Err = true, fmt.Errorf("%w in time; a filesystem or a daemon may hang", host.ErrPending)
		return false
	}
	if !p.pending {
		p.Reading = snapshot.Reading[T]{Value: value, Asked: true, Err: err}
	}
	return !p.pending
}
