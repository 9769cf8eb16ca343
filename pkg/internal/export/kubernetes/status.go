// Package kubernetes puts a Report on its Node, as annotations and a condition,
// and tells of it in Events. It writes only when something has changed.
package kubernetes

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	maxFindings = 4 << 10
	// kubectl describe shows an annotation on one line if it fits in 140 bytes with its key.
	maxSummary = 140 - len(report.SummaryAnnotation+": ")
)

// onNode is our part of a Node, and whether that is Ready.
type onNode struct {
	status
	// transition is when the condition last changed. renewed is zero if that annotation is absent.
	transition, renewed time.Time
	ready               bool
}

// status is what a Report puts on a Node.
type status struct {
	verdict, summary, findings, history, versions string
	condition                                     condition
	further                                       further
}

func (s status) equal(other status) bool {
	return s.verdict == other.verdict && s.summary == other.summary && s.findings == other.findings && s.history == other.history &&
		s.versions == other.versions && s.condition == other.condition && s.further.equal(other.further)
}

// drained returns the code for which the agent's condition, or one of Karpenter's, is set, or "".
func (s status) drained() string {
	if s.condition.status == corev1.ConditionTrue {
		return s.condition.reason
	}
	for _, kind := range slices.Sorted(maps.Keys(s.further)) {
		if c := s.further[kind]; custom.IsFalseForProblem(kind) && c.status == corev1.ConditionFalse {
			return c.reason
		}
	}
	return ""
}

// condition has an empty status if it is absent.
type condition struct {
	status          corev1.ConditionStatus
	reason, message string
}

func statusOf(u *Update, withCondition bool) status {
	r := u.Report
	s := status{
		verdict: string(r.Verdict), summary: safetext.Cut(summary(r), maxSummary), findings: annotation(r),
		history: u.History, versions: u.Versions.Annotation(), further: furtherOf(u.Further),
	}
	if !withCondition {
		return s
	}
	s.condition = condition{corev1.ConditionFalse, "NoProblem", "No confirmed fault that draining this node would help with."}
	if f := u.HeldBack; f != nil {
		s.condition = condition{corev1.ConditionFalse, "Silenced", f.Code + " is silenced until " + f.SilencedUntil.Format(time.RFC3339) + "."}
	} else if blind := r.Blind(); len(blind) > 0 {
		s.condition = condition{corev1.ConditionUnknown, "Blind", "Cannot read: " + strings.Join(blind, ", ") + "."}
	}
	if u.Drain != nil {
		s.condition = condition{corev1.ConditionTrue, u.Drain.Code, u.Drain.Summary}
	}
	return s
}

func nodeFindings(r *report.Report) []report.Finding {
	findings := []report.Finding{}
	for _, f := range r.Findings {
		if f.Scope == report.ScopeNode {
			f.Evidence, f.Pods, f.Runbook = nil, nil, ""
			findings = append(findings, f)
		}
	}
	return findings
}

// summary names no workload: they come and go, and each change is a write.
func summary(r *report.Report) string {
	switch findings := nodeFindings(r); {
	case len(findings) == 1:
		return findings[0].Code + ": " + findings[0].Summary
	case len(findings) > 1:
		return fmt.Sprintf("%s (+%d): %s", findings[0].Code, len(findings)-1, findings[0].Summary)
	case len(r.Blind()) > 0:
		return "No node fault found, but cannot read: " + strings.Join(r.Blind(), ", ")
	case r.Blame == report.BlameWorkload:
		return "The node is sound; some pods fail for reasons of their own. See their Events."
	case r.Blame == report.BlameCluster:
		return "The node is sound; some pods fail because of something that the cluster provides. See their Events."
	case r.Verdict == report.VerdictWorkload:
		return "Some pods fail, and it is unclear whether the node is at fault. See their Events."
	default:
		return "No fault found."
	}
}

// annotation fits the node findings into maxFindings bytes. Prose goes before codes and
// start times do, the last finding's first, and the first finding's only as a last resort.
func annotation(r *report.Report) string {
	a := report.Annotation{SchemaVersion: report.SchemaVersion, Blame: r.Blame, Findings: nodeFindings(r), Blind: r.Blind()}
	fits := func() bool { return len(kubeapi.Encode(a)) <= maxFindings }
	for _, drop := range []func(*report.Finding){
		func(f *report.Finding) {
			if slices.Equal(f.Changes, a.Findings[0].Changes) {
				f.Changes = nil
			}
		},
		func(f *report.Finding) { f.Fix, f.Confirm = "", "" },
		func(f *report.Finding) { f.Changes = nil },
		func(f *report.Finding) { f.Summary = "" },
	} {
		for i := len(a.Findings) - 1; i > 0 && !fits(); i-- {
			drop(&a.Findings[i])
		}
	}
	// Many findings of one code must not crowd out the only one of another.
	for i := len(a.Findings) - 1; i > 0 && !fits(); i-- {
		if slices.ContainsFunc(a.Findings[:i], func(f report.Finding) bool { return f.Code == a.Findings[i].Code }) {
			a.Findings, a.Omitted = slices.Delete(a.Findings, i, i+1), a.Omitted+1
		}
	}
	if !fits() {
		a.Findings[0].Changes = nil // its Event has them
	}
	if !fits() {
		a.Findings[0].Fix, a.Findings[0].Confirm = "", ""
	}
	for !fits() {
		a.Findings, a.Omitted = a.Findings[:len(a.Findings)-1], a.Omitted+1
	}
	return string(kubeapi.Encode(a))
}

func stored(node *corev1.Node) (n onNode) {
	a := node.Annotations
	n.status = status{
		verdict: a[report.VerdictAnnotation], summary: a[report.SummaryAnnotation], findings: a[report.FindingsAnnotation],
		history: a[report.HistoryAnnotation], versions: a[kubeapi.VersionsAnnotation], further: furtherOn(node),
	}
	n.renewed, _ = time.Parse(time.RFC3339, a[report.RenewedAnnotation]) // absent on a Ready Node
	for _, c := range node.Status.Conditions {
		if c.Type == report.ConditionType {
			n.condition, n.transition = condition{c.Status, c.Reason, c.Message}, c.LastTransitionTime.Time
		}
		n.ready = n.ready || c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	}
	return n
}

// decoded gives nothing for an annotation that is absent or damaged; it is then rewritten.
func (s status) decoded() report.Annotation {
	var a report.Annotation
	if json.Unmarshal([]byte(s.findings), &a) != nil {
		return report.Annotation{}
	}
	return a
}

func (n *onNode) patch(before *onNode, now time.Time) []byte {
	p, renewed := kubeapi.Unmark(), ""
	if !n.renewed.IsZero() {
		renewed = n.renewed.UTC().Format(time.RFC3339)
	}
	for key, value := range map[string]string{
		report.VerdictAnnotation: n.verdict, report.SummaryAnnotation: n.summary, report.FindingsAnnotation: n.findings, report.RenewedAnnotation: renewed,
		report.ConditionsAnnotation: n.further.types(), report.HistoryAnnotation: n.history, kubeapi.VersionsAnnotation: n.versions,
	} {
		if p.Metadata.Annotations[key] = nil; value != "" {
			p.Metadata.Annotations[key] = &value
		}
	}
	if n.condition.status != "" {
		p.Status.Conditions[0] = dated{n.condition, n.transition}.patch(report.ConditionType, now)
	}
	p.Status.Conditions = append(p.Status.Conditions, n.further.changes(before.further, now)...)
	return kubeapi.Encode(p)
}
