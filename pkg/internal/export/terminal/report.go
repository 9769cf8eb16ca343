// Package terminal writes a Report for a person to read. Every string is made
// safe here too, since a Report may have come from a file or a Node.
package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	shownPods = 8
	// inDetail findings of one code are shown whole, and the rest by their summary.
	inDetail = 3
)

// Answer says in a few words whose fault it is. sure is the confidence of the first finding; blame is empty in an old capture.
func Answer(verdict report.Verdict, blame report.Blame, sure bool) string {
	switch verdict {
	case report.VerdictNode:
		return "It is the node."
	case report.VerdictAtRisk:
		switch blame {
		case report.BlameUnclear:
			return "It is unclear whose fault it is; the node may be at fault."
		case report.BlameCluster:
			return "It is probably the cluster: every node has the same fault."
		}
		return "The node is at risk, or may be at fault."
	case report.VerdictWorkload:
		return notTheNode(blame, sure)
	case report.VerdictHealthy:
		return "No fault found."
	default:
		return "Cannot tell: no fault found, but not everything could be checked."
	}
}

func notTheNode(blame report.Blame, sure bool) string {
	whose := "the workload"
	switch blame {
	case report.BlameUnclear:
		return "Pods fail, and it is unclear whether it is the node or the workload."
	case report.BlameCluster:
		whose = "the cluster"
	}
	if !sure {
		whose = "probably " + whose
	}
	return "It is " + whose + "; no node fault was found."
}

// Write writes a whole Report.
func Write(out io.Writer, r *report.Report) error {
	return Show(out, func(page *Page) {
		p := reportPage{page, r.Node}
		sure := r.Blame == "" || len(r.Findings) > 0 && r.Findings[0].Confidence == report.Confirmed
		p.Toned(ToneOf(r.Verdict), "", strings.TrimPrefix(r.Node+": "+Answer(r.Verdict, r.Blame, sure), ": "))
		p.findings(r.Findings)
		p.ended(r.Ended)
		p.sources(r.Sources)
		for _, absent := range r.Absent {
			p.Text("Not offered  ", absent.Name+": "+absent.Reason)
		}
	})
}

type reportPage struct {
	*Page
	// node is the one that the headline names.
	node string
}

// findings adds findings, each symptom beneath its cause.
func (p reportPage) findings(findings []report.Finding) {
	shown, perCode := make([]bool, len(findings)), map[string]int{}
	var show func(i int, indent string)
	show = func(i int, indent string) {
		f := &findings[i]
		shown[i] = true
		perCode[f.Code]++
		p.finding(f, indent, f.CausedBy == "" && perCode[f.Code] <= inDetail)
		for j := range findings {
			sibling := slices.ContainsFunc(findings, func(other report.Finding) bool { return other.Code == f.Code && other.Subject == findings[j].Subject })
			if !shown[j] && findings[j].CausedBy == f.Code && (findings[j].Subject == f.Subject || !sibling) {
				show(j, indent+"    ")
			}
		}
	}
	for i := range findings {
		if !shown[i] {
			show(i, "")
		}
	}
}

func (p reportPage) finding(f *report.Finding, indent string, whole bool) {
	title := fmt.Sprintf("%s (%s, %s", f.Code, f.Severity, f.Confidence)
	if !f.Since.IsZero() && f.Since.Year() > 1970 {
		title += ", since " + f.Since.UTC().Format(time.DateTime) + " UTC"
	}
	if !f.SilencedUntil.IsZero() {
		title += ", silenced until " + Clock(f.SilencedUntil, f.Since)
	}
	if f.CausedBy != "" {
		title = "which causes " + title
	}
	p.Gap()
	p.Toned(ToneOfFault(f.Severity, f.Confidence), indent, title+")")
	p.Text(indent+"  ", f.Summary)
	if nodes := cmp.Or(f.Node, Few(f.Nodes, shownPods)); nodes != "" && nodes != p.node {
		p.Text(indent+"  Node      ", nodes)
	}
	if !whole {
		return
	}
	if f.Blame != "" {
		p.Text(indent+"  Blame     ", blameAndStage(f.Blame, f.Stage))
	}
	if len(f.Pods) > 0 {
		p.Text(indent+"  Pods      ", Few(f.Pods, shownPods))
	}
	lead := "  Evidence  "
	for _, evidence := range f.Evidence {
		p.Text(indent+lead, evidence.Source+": "+evidence.Text)
		lead = strings.Repeat(" ", len(lead))
	}
	p.Changes(indent+"  Changed   ", f.Changes, f.Since)
	if f.Confirm != "" {
		p.Command(indent+"  Confirm   ", f.Confirm)
	}
	if f.Fix != "" {
		p.Steps(indent+"  Fix       ", f.Fix)
	}
	if lead := indent + "  More      "; p.Columns > 0 && length(lead+f.Runbook) > p.Columns && strings.HasSuffix(f.Runbook, "/docs/codes/"+f.Code+".md") {
		p.Command(lead, "nodetriage codes "+safetext.Quote(f.Code)) // the same page
	} else if f.Runbook != "" {
		p.Text(lead, f.Runbook)
	}
}

func (p reportPage) ended(all []report.Ended) {
	const shownNames = 3
	for i, over := range all {
		lead, title := "             ", over.Code
		if i == 0 {
			lead = "Over         "
			p.Gap()
		}
		if len(over.Nodes) > 0 && over.Nodes[0] != p.node {
			title += " on " + Few(over.Nodes, shownNames)
		}
		if len(over.Pods) > 0 {
			title += " of " + Few(over.Pods, shownNames)
		}
		if since, until := over.Since.UTC().Format(time.DateTime), over.Until.UTC().Format(time.DateTime); since != until {
			title += ", from " + since + " to " + until + " UTC"
		} else if !over.Until.IsZero() {
			title += ", at " + until + " UTC"
		}
		p.Text(lead, title+": "+over.Proof)
	}
}

func (p reportPage) sources(sources []report.Source) {
	var read []string
	for _, source := range sources {
		if source.OK && source.Lost > 0 {
			read = append(read, fmt.Sprintf("%s (%d entries lost)", source.Name, source.Lost))
		} else if source.OK {
			read = append(read, source.Name)
		}
	}
	p.Gap()
	if len(read) > 0 {
		p.Text("Read         ", strings.Join(read, ", "))
	}
	lead := "Not checked  "
	for _, source := range sources {
		if !source.OK {
			p.Text(lead, source.Name+": "+source.Error)
			lead = strings.Repeat(" ", len(lead))
		}
	}
}

func blameAndStage(blame report.Blame, stage string) string {
	if stage == "" {
		return string(blame)
	}
	return string(blame) + ", at the " + stage + " stage"
}
