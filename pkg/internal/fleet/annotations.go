package fleet

import (
	"encoding/json"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// maxAnnotation is four times what an agent writes. The API allows 256 KiB on each of thousands of Nodes.
const maxAnnotation = 16 << 10

// readAnnotations trusts nothing: whoever may patch a Node can write them.
func (n *Node) readAnnotations(annotations map[string]string) {
	verdict, text := report.Verdict(annotations[report.VerdictAnnotation]), annotations[report.FindingsAnnotation]
	if verdict == "" && text == "" {
		n.distrust(NoReport)
		return
	}
	var a report.Annotation
	// After a field of the wrong type, Unmarshal still fills in the others, the version among them.
	whole := len(text) <= maxAnnotation && json.Unmarshal([]byte(text), &a) == nil
	for _, f := range a.Findings {
		if f.Code == "" {
			whole = false
			continue
		}
		n.Findings = append(n.Findings, printable(&f))
	}
	for _, source := range a.Blind {
		n.Blind = append(n.Blind, word(source))
	}
	n.Omitted = max(a.Omitted, 0)
	if rank(verdict) >= 0 {
		n.Reported = verdict
	}
	switch {
	case a.SchemaVersion > report.SchemaVersion:
		n.distrust(ReportTooNew)
	case !whole || a.SchemaVersion < 1 || n.Reported == "" || !n.agrees(verdict):
		n.distrust(ReportDamaged)
	case verdict == report.VerdictUnknown:
		n.distrust(Blind)
	default:
		n.Verdict, n.Blame = verdict, knownBlame(a.Blame)
	}
}

// agrees reports whether an agent could have written the verdict with these findings. It writes both at once.
func (n *Node) agrees(verdict report.Verdict) bool {
	switch {
	case slices.ContainsFunc(n.Findings, func(f report.Finding) bool { return f.Faulty() }):
		return verdict == report.VerdictNode
	case n.Omitted > 0:
		return verdict == report.VerdictNode || verdict == report.VerdictAtRisk
	case len(n.Findings) > 0:
		return verdict == report.VerdictAtRisk
	case len(n.Blind) > 0:
		return verdict == report.VerdictUnknown || verdict == report.VerdictWorkload
	default:
		return verdict != report.VerdictNode && verdict != report.VerdictAtRisk
	}
}

// printable copies the fields that an annotation has.
func printable(f *report.Finding) report.Finding {
	return report.Finding{
		Code: word(f.Code), Subject: safetext.Line(f.Subject), Area: word(f.Area), Scope: report.Scope(word(string(f.Scope))),
		Severity: report.Severity(word(string(f.Severity))), Confidence: report.Confidence(word(string(f.Confidence))),
		CausedBy: word(f.CausedBy), Summary: shared(safetext.Line(f.Summary)), Fix: shared(safetext.Lines(f.Fix)),
		Confirm: safetext.Line(f.Confirm), Since: f.Since, Blame: knownBlame(f.Blame), Stage: word(f.Stage),
		Changes: printableChanges(f.Changes),
	}
}

// readSilences goes by the silences themselves, not by what an agent made of them: its findings may be out of date.
func (n *Node) readSilences(object *corev1.Node, now time.Time) {
	n.Silences = slices.DeleteFunc(kubeapi.Silences(object), func(s kubeapi.Silence) bool { return !s.HoldsAt(now) })
	for _, s := range n.Silences {
		for i := range n.Findings {
			f := &n.Findings[i]
			for link, steps := f, 0; link != nil && steps < len(n.Findings); link, steps = n.finding(link.CausedBy), steps+1 {
				if link.Code == s.Code && s.Until.After(f.SilencedUntil) {
					f.SilencedUntil = s.Until
				}
			}
		}
	}
}
