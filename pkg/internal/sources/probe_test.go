package sources

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
)

func TestAReadThatHangsCostsOnlyItsSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, reads, hung := probe[int]{every: fast}, 0, make(chan struct{})
		pollFor := func(d time.Duration) (waited time.Duration) {
			for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(tick) {
				start := time.Now()
				ctx, cancel := context.WithTimeout(t.Context(), laterWait)
				p.poll(ctx, start, func() (int, error) {
					if reads++; reads == 2 {
						<-hung
					}
					return reads, nil
				})
				cancel()
				waited += time.Since(start)
			}
			return waited
		}
		if pollFor(20 * time.Second); !p.OK() || p.Value != 1 {
			t.Fatalf("a slow read must leave the last reading: %+v", p.Reading)
		}
		if waited := pollFor(time.Minute); !errors.Is(p.Err, host.ErrPending) || waited != 0 {
			t.Fatalf("after a minute: %+v, having held up the loop for %v", p.Reading, waited)
		}
		close(hung)
		synctest.Wait()
		if pollFor(2 * tick); !p.OK() || p.Value != 3 {
			t.Fatalf("the hung read must be the only one, and be followed by a fresh one: %+v", p.Reading)
		}
	})
}

func TestASourceThatWakesSlowlyIsNotBlind(t *testing.T) {
	for _, transient := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			p := probe[int]{every: fast, mayStartLate: transient}
			read := func() (int, error) { time.Sleep(2 * time.Second); return 1, nil }
			ctx, cancel := context.WithTimeout(t.Context(), laterWait)
			defer cancel()
			if p.poll(ctx, time.Now(), read); p.Failed() == transient {
				t.Errorf("transient %v: while it reads, it is %+v", transient, p.Reading)
			}
			time.Sleep(3 * time.Second)
			if p.poll(t.Context(), time.Now(), read); !p.OK() {
				t.Errorf("transient %v: afterwards it is %+v", transient, p.Reading)
			}
		})
	}
}

func TestCostlyReadsRunLessOften(t *testing.T) {
	start := time.Unix(1e9, 0)
	for cost, want := range map[int]time.Duration{0: medium, 4: 4 * medium, 1000: longestInterval} {
		p := probe[int]{every: medium, stretch: func(cost *int) int { return *cost }}
		p.poll(t.Context(), start, func() (int, error) { return cost, nil })
		if p.due(start.Add(want-tick)) || !p.due(start.Add(want)) {
			t.Errorf("at cost %d it is not due after %v", cost, want)
		}
	}
}
