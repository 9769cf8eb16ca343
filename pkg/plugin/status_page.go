package plugin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// These keep a fleet with many kinds of fault, or many silences, from scrolling its table away.
const advisedGroups, shownSilenced = 5, 5

func headline(status *fleet.Status) string {
	if len(status.Nodes) == 0 {
		return "No nodes found."
	}
	var parts []string
	add := func(nodes int, what string) {
		if nodes > 0 {
			parts = append(parts, fmt.Sprint(nodes, " ", what))
		}
	}
	add(status.Counts.Node, "faulty")
	add(status.Counts.AtRisk, "at risk")
	add(status.Counts.Unknown, "unknown")
	unclear := 0
	for i := range status.Nodes {
		if n := &status.Nodes[i]; n.Verdict == report.VerdictWorkload && n.Blame == report.BlameUnclear {
			unclear++
		}
	}
	add(unclear, "with pods that fail for an unclear reason")
	add(status.Counts.Workload-unclear, "healthy but with failing pods")
	add(status.Counts.Healthy, "healthy")
	return count(len(status.Nodes), "node") + ": " + strings.Join(parts, ", ")
}

func fault(doubt fleet.Doubt, codes string) string {
	if doubt != "" && codes != "" {
		return fmt.Sprintf("%s, last known %s", doubt, codes)
	}
	return string(doubt) + codes
}

// blamed stands in the place of a code for a node whose findings are all about its pods.
func blamed(blame report.Blame) string {
	if blame == "" {
		return ""
	}
	return "blame: " + string(blame)
}

// findEvents is what to do about such a node.
func findEvents() string {
	return "The agent has told each pod why it fails. List those Events, then run kubectl nodetriage why POD:\n" +
		safetext.Command("kubectl", "get", "events", "-A", "--field-selector", "source="+kubeapi.EventSource)
}

func groupTable(page *terminal.Page, groups []fleet.Group, now time.Time) {
	table := newTable("VERDICT", "FAULT", "AGE", "COUNT", "NODES")
	for _, g := range groups {
		age := ""
		if !g.Since.IsZero() {
			age = duration.HumanDuration(max(now.Sub(g.Since), 0)) // the node's clock may be ahead
		}
		what := cmp.Or(fault(g.Doubt, withSilence(g.Code, g.Silenced)), blamed(g.Blame))
		table.Add(terminal.ToneOf(g.Verdict), string(g.Verdict), what, age, strconv.Itoa(len(g.Nodes)), terminal.Few(g.Nodes, 2))
	}
	addTable(page, table)
}

func groupAdvice(page *terminal.Page, status *fleet.Status) {
	troubled := slices.DeleteFunc(slices.Clone(status.Groups), func(g fleet.Group) bool { return g.Code == "" && g.Doubt == "" && g.Blame != report.BlameUnclear })
	for _, g := range troubled[:min(len(troubled), advisedGroups)] {
		tone, heading := terminal.ToneOf(g.Verdict), fault(g.Doubt, withSilence(g.Code, g.Silenced))+" on "+terminal.Few(g.Nodes, 1)
		if g.Blame != "" {
			advice{summary: terminal.Answer(g.Verdict, g.Blame, false), fix: findEvents()}.add(page, tone, "Failing pods on "+terminal.Few(g.Nodes, 1))
			continue
		}
		if g.Finding == nil {
			first := status.Nodes[slices.IndexFunc(status.Nodes, func(n fleet.Node) bool { return n.Name == g.Nodes[0] })]
			summary, fix := first.Explain()
			advice{summary: summary, fix: fix}.add(page, tone, heading)
			continue
		}
		adviceOf(g.Finding).add(page, tone, heading)
		if g.Varies {
			page.Text("  ", "That is one case on "+g.Nodes[0]+"; the others differ. For a node's own: kubectl nodetriage status NODE")
		}
	}
	if more := len(troubled) - advisedGroups; more > 0 {
		remarks(page, "", []string{"For the fixes of the other " + count(more, "row") + ": kubectl nodetriage status NODE"})
	}
}

func withSilence(code string, silenced bool) string {
	if silenced {
		return code + " (silenced)"
	}
	return code
}

// fleetSilences lists those of the first nodes that have any.
func fleetSilences(page *terminal.Page, nodes []fleet.Node, shown int) {
	var lines []string
	silenced := 0
	for i := range nodes {
		if n := &nodes[i]; len(n.Silences) > 0 {
			if silenced++; silenced <= shown {
				lines = append(lines, silenceLines(n, " on "+n.Name)...)
			}
		}
	}
	if silenced > shown {
		lines = append(lines, "and on "+count(silenced-shown, "more node")+", which -o wide shows")
	}
	remarks(page, "Silenced  ", lines)
}

func silenceLines(n *fleet.Node, where string) (lines []string) {
	for _, s := range n.Silences {
		lines = append(lines, strings.TrimSuffix(s.Code+where+" until "+inUTC(s.Until)+": "+s.Reason, ": "))
	}
	return lines
}

func codes(findings []report.Finding) string {
	var all []string
	for _, f := range findings {
		if !slices.Contains(all, f.Code) {
			all = append(all, f.Code)
		}
	}
	return strings.Join(all, ",")
}

func nodeTable(page *terminal.Page, nodes []fleet.Node) {
	table := newTable("NODE", "VERDICT", "FAULT", "AGENT", "KUBELET", "RUNTIME", "KERNEL", "ARCH", "HUGE-PAGES")
	table.Wide = true
	for i := range nodes {
		n, platform := &nodes[i], &nodes[i].Platform
		table.Add(terminal.ToneOf(n.Verdict), n.Name, string(n.Verdict), cmp.Or(fault(n.Doubt, codes(n.Findings)), blamed(n.Blame)), string(n.Agent),
			platform.Kubelet, platform.Runtime, platform.Kernel, platform.Architecture, strings.Join(platform.HugePages, ","))
	}
	addTable(page, table)
}

// nodesWhole gives every finding its fix, where the agent's own layout shortens symptoms and repeats.
func nodesWhole(page *terminal.Page, nodes []fleet.Node) {
	for i := range nodes {
		n := &nodes[i]
		if i > 0 {
			page.Gap()
		}
		lead := ""
		if n.Doubt == "" {
			// The annotation does not say how sure its blame of a workload is.
			if page.Toned(terminal.ToneOf(n.Verdict), "", n.Name+": "+terminal.Answer(n.Verdict, n.Blame, false)); n.Verdict == report.VerdictWorkload {
				page.Steps("  ", findEvents())
			}
		} else {
			page.Toned(terminal.Warning, "", n.Name+": Cannot tell.")
			summary, fix := n.Explain()
			advice{summary: summary, fix: fix}.add(page, terminal.Warning, string(n.Doubt))
			lead = "Last known: "
		}
		for _, f := range n.Findings {
			traits := []string{string(f.Severity), string(f.Confidence)}
			if f.Stage != "" {
				traits = append(traits, "at the "+f.Stage+" stage")
			}
			if !f.Since.IsZero() {
				traits = append(traits, "since "+inUTC(f.Since))
			}
			if f.CausedBy != "" {
				traits = append(traits, "caused by "+f.CausedBy)
			}
			if !f.SilencedUntil.IsZero() {
				traits = append(traits, "silenced")
			}
			adviceOf(&f).add(page, terminal.ToneOfFault(f.Severity, f.Confidence), lead+f.Code+" ("+strings.Join(traits, ", ")+")")
		}
		remarks(page, "Silenced  ", silenceLines(n, ""))
		if n.Omitted > 0 {
			remarks(page, "", []string{count(n.Omitted, "more finding") + " did not fit in the annotation; nodetriage check on the node shows all."})
		}
		if len(n.Blind) > 0 && n.Doubt != fleet.Blind {
			remarks(page, "Not checked  ", []string{strings.Join(n.Blind, ", ")})
		}
	}
}
