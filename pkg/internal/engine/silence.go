package engine

import (
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// silence marks the findings that a silence on the Node holds back. It covers a code's symptoms too, which would otherwise page in its place.
// The silences last seen go on until they expire, also while the Node cannot be read.
func (d *diagnosis) silence(all []candidate) {
	// Until the Node has been watched, the findings of an earlier agent tell what is silenced.
	ends := d.before.silences
	if node := sources.OwnNode.In(d.facts); node.OK() {
		ends = map[string]time.Time{}
		for _, s := range node.Value.Silences {
			ends[s.Code] = s.Until
		}
	}
	d.next.silences = ends
	for i := range all {
		c := &all[i]
		c.SilencedUntil = time.Time{}
		for _, link := range c.chain() {
			if end := ends[link.Code]; c.Scope == report.ScopeNode && end.After(d.facts.Now) && end.After(c.SilencedUntil) {
				c.SilencedUntil = end
			}
		}
	}
}
