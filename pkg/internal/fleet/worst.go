package fleet

import (
	"cmp"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/order"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Suspects names the replicas among which the worst is to be found, likeliest first. nodes has what is known of their nodes.
// Those that fail alike on one node count as one.
func Suspects(replicas []Replica, nodes map[string]Node, limit int) (names []string) {
	lastGood := map[string]time.Time{}
	for i := range replicas {
		if r := &replicas[i]; r.State == Good && r.facts.Created.After(lastGood[r.slot]) {
			lastGood[r.slot] = r.facts.Created
		}
	}
	all := slices.DeleteFunc(slices.Clone(replicas), func(r Replica) bool { return r.wasReplacedAt(lastGood[r.slot]) })
	trouble := func(r *Replica) int {
		if node, known := nodes[r.Node]; known {
			return node.urgency()
		}
		return urgency(report.VerdictHealthy, "", false)
	}
	slices.SortFunc(all, func(a, b Replica) int {
		return cmp.Or(order.TrueFirst(a.Failing(), b.Failing()), order.TrueFirst(a.State == Settling, b.State == Settling),
			trouble(&a)-trouble(&b), b.facts.Created.Compare(a.facts.Created), cmp.Compare(a.Name, b.Name))
	})
	// One of each state comes before the second of any.
	var first, rest []Replica
	for _, r := range all {
		twin := func(other Replica) bool { return other.Node == r.Node && other.failsLike(&r) }
		switch {
		case len(first) > 0 && r.State == Good:
		case !slices.ContainsFunc(first, func(other Replica) bool { return other.State == r.State }):
			first = append(first, r)
		case len(rest) < limit && !slices.ContainsFunc(first, twin) && !slices.ContainsFunc(rest, twin):
			rest = append(rest, r)
		}
	}
	for _, r := range slices.Concat(first, rest) {
		names = append(names, r.Name)
	}
	return names[:min(len(names), limit)]
}

// wasReplacedAt reports whether a pod had failed for good when a good one was created. An evicted pod or a Job's failed try
// stays listed after that, but says nothing of now.
func (r *Replica) wasReplacedAt(created time.Time) bool {
	endedLater := func(c pods.Container) bool { return c.Last != nil && c.Last.Finished.After(created) }
	return r.Failing() && r.facts.Finished && !r.facts.Deleted && created.After(r.facts.Created) && !slices.ContainsFunc(r.facts.Containers, endedLater)
}

// IsWorseThan orders answers: the node's fault, then what may be, then any other cause, then a pod that is only starting.
func (a *Answer) IsWorseThan(other *Answer) bool {
	return cmp.Or(order.TrueFirst(len(a.Causes) > 0, len(other.Causes) > 0), rank(a.Verdict)-rank(other.Verdict)) < 0
}
