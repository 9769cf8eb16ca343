package compat

import (
	"testing"

	"github.com/nodetriage/nodetriage/pkg/report"
)

// The names of the sources that only a running node has are labels in metrics-node.txt.
func TestSourceNames(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		var facts []string
		for name, input := range map[string]string{"check": "--host-root=" + r.unpack(t, "talos.txtar"), "explain": r.file("node.log")} {
			for _, source := range decode[report.Report](t, output(t, "nodetriage", name, "-o", "json", input)).Sources {
				facts = append(facts, name+" has the source "+source.Name)
			}
		}
		must(t, Check(r.listing("sources.txt"), facts))
	})
}
