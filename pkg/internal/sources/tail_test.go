package sources

import (
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/logs"
)

// A test cannot set the clock, which is the whole machine's. To the agent, whose own times are
// monotonic, a step looks like this: a line that has just been written is dated far from now.
func TestClockStepNeitherAgesNorProlongsALine(t *testing.T) {
	codes, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	const quiet = 10 * time.Minute
	for _, step := range []time.Duration{-24 * time.Hour, -time.Minute, time.Minute, 24 * time.Hour} {
		tail := newTail(&Options{Codes: codes, Quiet: quiet})
		tail.now = time.Now()
		tail.caughtUp = tail.now.Add(-tick)
		tail.addEntry(&logs.Record{Time: tail.now.Round(0).Add(-step), Origin: catalog.Kernel, Text: []byte("EXT4-fs (sda1): Remounting filesystem read-only")})
		if signals := tail.tally.Signals(tail.now.Add(quiet - 2*tick)); len(signals) != 1 {
			t.Errorf("after a step of %v the line ends early: %+v", step, signals)
		}
		if signals := tail.tally.Signals(tail.now.Add(quiet + tick)); len(signals) != 0 {
			t.Errorf("after a step of %v the line lasts too long: %+v", step, signals)
		}
	}
}
