package engine

import (
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// silence marks the findings that a silence on the Node holds back. It covers a code's symptoms too, which would otherwise page in its place.
// The silences last seen go on until they expire, also while the Node cannot be read.
func (d *diagnosis) silence(all []candidate) {
	ends := map[string]time.Time{}
	for _, s := range sources.OwnNode.In(d.facts).Value.Silences {
		if s.HoldsAt(d.facts.Now) {
			ends[s.Code] = s.Until
		}
	}
	for i := range all {
		c := &all[i]
		c.SilencedUntil = time.Time{}
		for _, link := range c.chain() {
			if c.Scope == report.ScopeNode && ends[link.Code].After(c.SilencedUntil) {
				c.SilencedUntil = ends[link.Code]
			}
		}
	}
}
