package plugin

import (
	"fmt"
	"slices"

	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const shownReplicas = 8

func layOutAnswer(page *terminal.Page, a *fleet.Answer, wide bool) {
	page.Toned(terminal.ToneOf(a.Verdict), "", a.Namespace+"/"+a.Pod.Name+": "+conclusion(a))
	if a.Stage != "" {
		page.Text("  ", "It fails at the "+a.Stage+" stage.")
	}
	page.Text("  ", a.Pod.Detail)
	for _, c := range a.Causes {
		summary := c.Summary
		if summary == a.Pod.Detail {
			summary = ""
		}
		advice{summary, c.Confirm, c.Fix, c.Changes, c.Since}.add(page, terminal.Strong, fmt.Sprintf("%s (%s, %s)", c.Code, c.Blame, c.Confidence))
	}
	layOutReplicas(page, a, wide)

	notes := slices.Clone(a.Notes)
	if n := a.Node; n != nil {
		others := slices.DeleteFunc(slices.Clone(n.Findings), func(f report.Finding) bool {
			return slices.ContainsFunc(a.Causes, func(c fleet.Cause) bool { return c.Code == f.Code })
		})
		if len(others) > 0 {
			notes = append(notes, "Nothing ties this pod to its node's "+codes(others)+":", safetext.Command("kubectl", "nodetriage", "status", n.Name))
		}
		if summary, _ := n.Explain(); n.Doubt != "" && n.Doubt != fleet.NodeNotReady && n.Doubt != fleet.AgentUnseen {
			notes = append(notes, summary)
		}
	}
	remarks(page, "Note      ", notes)
	remarks(page, "Not seen  ", a.Unseen)
}

func conclusion(a *fleet.Answer) string {
	node := a.Pod.Node
	if a.Node != nil {
		node = a.Node.Name
	}
	switch {
	case a.Verdict == report.VerdictNode:
		return "It is node " + node + "."
	case a.Verdict == report.VerdictAtRisk:
		return "It may be node " + node + "."
	case a.Verdict == report.VerdictWorkload && a.Causes[0].Confidence == report.Confirmed:
		return "It is the " + string(a.Blame) + "."
	case a.Verdict == report.VerdictWorkload:
		return "It is probably the " + string(a.Blame) + "."
	case a.Verdict == report.VerdictHealthy:
		return "It is not failing."
	case len(a.Causes) == 0:
		return "Too early to tell."
	default:
		return "It is unclear whether it is the node or the workload."
	}
}

func layOutReplicas(page *terminal.Page, a *fleet.Answer, wide bool) {
	if len(a.Replicas) == 0 {
		return
	}
	c := &a.Comparison
	failing, good := terminal.Few(c.FailingNodes, 4), terminal.Few(c.GoodNodes, 4)
	spread := "has " + count(len(a.Replicas), "other replica") + "."
	switch c.Spread {
	case fleet.SpreadSomeNodes:
		spread = "fails only on " + failing + ", and is good on " + good + "."
	case fleet.SpreadRevision:
		spread = "is good only in other revisions: suspect the rollout."
	case fleet.SpreadMixed:
		spread = "has good and failing replicas on the same node."
	case fleet.SpreadAll:
		spread = "has no good replica; it fails alike on " + failing + "."
	}
	remarks(page, "", []string{a.Workload + " " + spread})
	differences := newTable("DIFFERENCE", "FAILING NODES", "GOOD NODES")
	for _, d := range c.Differences {
		differences.Add(terminal.Plain, d.Trait.String(), terminal.Few(d.Failing, 3), terminal.Few(d.Good, 3))
	}
	addTable(page, differences)
	all := append([]fleet.Replica{a.Pod}, a.Replicas...)
	shown := all
	if !wide {
		shown = all[:min(len(all), shownReplicas)]
	}
	replicas := newTable("POD", "NODE", "REVISION", "STATE")
	replicas.Wide = wide
	for _, r := range shown {
		tone, state := terminal.Plain, string(r.State)
		if r.ExitCode != nil {
			state += fmt.Sprintf(" (exit %d)", *r.ExitCode)
		}
		if r.Failing() {
			tone = terminal.Bad
		}
		replicas.Add(tone, r.Name, r.Node, r.Revision, state)
	}
	if addTable(page, replicas); len(shown) < len(all) {
		page.Text("", fmt.Sprintf("and %d more, which -o wide shows", len(all)-len(shown)))
	}
}
