package fleet

import (
	"cmp"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/order"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Status is the fleet at a glance. Groups and Nodes are worst first, and never nil.
type Status struct {
	SchemaVersion int     `json:"schemaVersion"`
	Counts        Counts  `json:"counts"`
	Groups        []Group `json:"groups"`
	Nodes         []Node  `json:"nodes"`
	// Unseen says what could not be read.
	Unseen []string `json:"unseen,omitempty"`
}

// Counts is how many nodes have each verdict.
type Counts struct {
	Node     int `json:"node"`
	AtRisk   int `json:"atRisk"`
	Unknown  int `json:"unknown"`
	Workload int `json:"workload"`
	Healthy  int `json:"healthy"`
}

// Group is the nodes that share a root cause, or that have none and share a verdict.
// A node with several faults is in several groups.
type Group struct {
	Verdict report.Verdict `json:"verdict"`
	Doubt   Doubt          `json:"doubt,omitempty"`
	Code    string         `json:"code,omitempty"`
	// Silenced nodes are in a group apart from the others that have the fault.
	Silenced bool `json:"silenced,omitempty"`
	// Blame is set for nodes whose pods fail, and that have no finding of their own.
	Blame report.Blame `json:"blame,omitempty"`
	// Since is when the first of the nodes had the fault.
	Since time.Time `json:"since,omitzero"`
	// Finding is as the first of Nodes has it. Varies says that others differ in subject or fix.
	Finding *report.Finding `json:"finding,omitempty"`
	Varies  bool            `json:"varies,omitempty"`
	Nodes   []string        `json:"nodes"`
}

// Survey groups and orders the nodes. It takes over the slice.
func Survey(nodes []Node, agents *Agents) Status {
	s := Status{SchemaVersion: SchemaVersion, Groups: []Group{}, Nodes: nodes}
	if nodes == nil {
		s.Nodes = []Node{}
	}
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Compare(a.Name, b.Name) })
	// Subjects are left out, since they hold a node's own paths and pod UIDs.
	type fault struct {
		verdict  report.Verdict
		doubt    Doubt
		code     string
		blame    report.Blame
		silenced bool
	}
	places := map[fault]int{}
	group := func(key fault) *Group {
		if _, found := places[key]; !found {
			places[key] = len(s.Groups)
			s.Groups = append(s.Groups, Group{Verdict: key.verdict, Doubt: key.doubt, Code: key.code, Blame: key.blame, Silenced: key.silenced})
		}
		return &s.Groups[places[key]]
	}
	for i := range nodes {
		n := &nodes[i]
		n.Vouch(agents.On(n.Name))
		s.Counts.add(n.Verdict)
		roots := n.roots()
		if len(roots) == 0 {
			group(fault{n.Verdict, n.Doubt, "", n.Blame, false}).add(n.Name, nil)
		}
		for _, f := range roots {
			group(fault{n.verdictOf(f), n.Doubt, f.Code, "", !f.SilencedUntil.IsZero()}).add(n.Name, f)
		}
	}
	slices.SortFunc(s.Groups, func(a, b Group) int {
		return cmp.Or(a.urgency()-b.urgency(), order.TrueFirst(!a.Silenced, !b.Silenced), len(b.Nodes)-len(a.Nodes), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Doubt, b.Doubt), cmp.Compare(a.Blame, b.Blame))
	})
	slices.SortStableFunc(nodes, func(a, b Node) int { return a.urgency() - b.urgency() })
	return s
}

// Verdict is the worst verdict of any node. A fleet of no nodes is unknown.
func (s *Status) Verdict() report.Verdict {
	switch c := s.Counts; {
	case c.Node > 0:
		return report.VerdictNode
	case c.AtRisk > 0:
		return report.VerdictAtRisk
	case c.Unknown > 0 || len(s.Nodes) == 0:
		return report.VerdictUnknown
	case c.Workload > 0:
		return report.VerdictWorkload
	default:
		return report.VerdictHealthy
	}
}

func (c *Counts) add(verdict report.Verdict) {
	switch verdict {
	case report.VerdictNode:
		c.Node++
	case report.VerdictAtRisk:
		c.AtRisk++
	case report.VerdictWorkload:
		c.Workload++
	case report.VerdictHealthy:
		c.Healthy++
	default:
		c.Unknown++
	}
}

func (g *Group) add(node string, f *report.Finding) {
	if len(g.Nodes) == 0 || g.Nodes[len(g.Nodes)-1] != node {
		g.Nodes = append(g.Nodes, node)
	}
	if f == nil {
		return
	}
	if g.Finding == nil {
		g.Finding = f
	}
	g.Varies = g.Varies || f.Subject != g.Finding.Subject || f.Fix != g.Finding.Fix
	if g.Since.IsZero() || !f.Since.IsZero() && f.Since.Before(g.Since) {
		g.Since = f.Since
	}
}

// roots are the findings that no other one here explains.
func (n *Node) roots() []*report.Finding {
	var roots []*report.Finding
	for i := range n.Findings {
		if f := &n.Findings[i]; n.rootOf(f) == f {
			roots = append(roots, f)
		}
	}
	return roots
}

// rootOf follows a symptom to its cause. Findings that blame each other in a circle are each their own.
func (n *Node) rootOf(f *report.Finding) *report.Finding {
	at := f
	for range n.Findings {
		cause := n.finding(at.CausedBy)
		if cause == nil {
			return at
		}
		at = cause
	}
	return f
}

// verdictOf is the node's verdict if it had only this root cause and its symptoms.
func (n *Node) verdictOf(root *report.Finding) report.Verdict {
	if n.Verdict != report.VerdictNode {
		return n.Verdict
	}
	for i := range n.Findings {
		if f := &n.Findings[i]; f.Faulty() && n.rootOf(f) == root {
			return report.VerdictNode
		}
	}
	if n.Omitted > 0 && !slices.ContainsFunc(n.Findings, func(f report.Finding) bool { return f.Faulty() }) {
		return report.VerdictNode // the reason is among those that did not fit
	}
	return report.VerdictAtRisk
}

// rank orders verdicts, worst first. It is negative for one that does not exist.
func rank(verdict report.Verdict) int {
	return slices.Index([]report.Verdict{report.VerdictNode, report.VerdictAtRisk, report.VerdictUnknown, report.VerdictWorkload, report.VerdictHealthy}, verdict)
}

// urgency puts a node that is down, or was faulty when last heard of, before those that are merely at risk.
func urgency(verdict report.Verdict, doubt Doubt, wasFaulty bool) int {
	if verdict == report.VerdictUnknown && (doubt == NodeNotReady || wasFaulty) {
		return 2*rank(report.VerdictNode) + 1
	}
	return 2 * rank(verdict)
}

func (g *Group) urgency() int {
	return urgency(g.Verdict, g.Doubt, g.Finding != nil && g.Finding.Faulty())
}

func (n *Node) urgency() int { return urgency(n.Verdict, n.Doubt, n.Reported == report.VerdictNode) }
