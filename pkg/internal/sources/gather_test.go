package sources

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host/hosttest"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func TestEachSourceComesAfterThoseThatItNeeds(t *testing.T) {
	var earlier []snapshot.Name
	for _, source := range list(&Options{Root: hosttest.New(t).Root, Codes: &catalog.Catalog{}}) {
		p := source.start()
		for _, need := range p.needs() {
			if !slices.Contains(earlier, need) {
				t.Errorf("%s needs %s", p.name(), need)
			}
		}
		earlier = append(earlier, p.name())
	}
}

func TestASourceThatACheckBringsIsReadAtItsPace(t *testing.T) {
	const reads, broken snapshot.Key[int] = "reads", "broken"
	synctest.Test(t, func(t *testing.T) {
		count := 0
		counting := Spec[int]{Key: reads, Every: medium, Needs: after(Daemons), Read: func(*Options, *snapshot.Snapshot) Reader[int] {
			return func(context.Context) (int, error) { count++; return count, nil }
		}}
		failing := Spec[int]{Key: broken, PartOf: string(reads), Every: medium, Needs: after(reads), Read: func(_ *Options, s *snapshot.Snapshot) Reader[int] {
			return func(context.Context) (int, error) { return 0, fmt.Errorf("after read %d", reads.In(s).Value) }
		}}
		g := NewGatherer(Options{Root: hosttest.New(t).Root, Codes: &catalog.Catalog{}, Quiet: slow, Extra: []Source{counting, failing}})
		s, _ := g.Gather(t.Context())
		if last := s.Sources[len(s.Sources)-1]; last != (report.Source{Name: "reads", Error: "after read 1"}) {
			t.Errorf("its entry is %+v", last)
		}
		for range 2 * medium / tick {
			time.Sleep(tick)
			s, _ = g.Gather(t.Context())
		}
		if got := reads.In(s); !got.OK() || got.Value != 3 {
			t.Errorf("after two of its periods: %+v", got)
		}
	})
}

func TestACalmNodeIsReadLessOftenUntilItIsStirred(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGatherer(Options{Root: hosttest.New(t).Root, Codes: &catalog.Catalog{}, Quiet: slow})
		roundsIn := func(span time.Duration) (rounds int) {
			for end := time.Now().Add(span); time.Now().Before(end); time.Sleep(g.Pace()) {
				if _, news := g.Gather(t.Context()); news {
					rounds++
				}
			}
			return rounds
		}
		first, calm := roundsIn(calmAfter), roundsIn(calmAfter)
		g.Stir()
		if stirred := roundsIn(calmAfter); first != 24 || calm != 12 || stirred != 24 {
			t.Errorf("%d rounds at first, %d when calm, %d when stirred", first, calm, stirred)
		}
	})
}
