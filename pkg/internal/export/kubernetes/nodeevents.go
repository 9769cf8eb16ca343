package kubernetes

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/nodetriage/nodetriage/pkg/internal/history"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// tellWrite follows what was written on the Node, so it is as quiet as that is.
func (r *recorder) tellWrite(ctx context.Context, before, after status, result *report.Report) {
	was, is := before.decoded().Findings, after.decoded().Findings
	drained := after.drained()
	if drained == before.drained() {
		drained = ""
	}
	for _, f := range is {
		if at := slices.IndexFunc(result.Findings, func(whole report.Finding) bool { return sameFault(whole, f) }); at >= 0 {
			f = result.Findings[at] // the annotation may have had no room for all of it
		}
		switch {
		case f.Code == drained && f.Faulty():
			// The Node may now be replaced, and only its Events would be left. So this one is fresh, whatever the budget.
			r.tellStart(ctx, &f, time.Now())
			drained = ""
		case !isIn(was, f) && r.nodeBudget.TryAccept():
			r.tellStart(ctx, &f, f.Since)
		}
	}
	ended, _ := history.Decode(after.history) // it is the agent's own
	for _, f := range was {
		if slices.ContainsFunc(is, func(now report.Finding) bool { return now.Code == f.Code && now.Subject == f.Subject }) || !r.nodeBudget.TryAccept() {
			continue
		}
		episode := history.Of(&f)
		episode.Until = time.Now().UTC().Truncate(time.Second)
		if at := slices.IndexFunc(ended, func(e report.Episode) bool {
			return e.Code == f.Code && e.Subject == episode.Subject && !e.Until.Before(f.Since)
		}); at >= 0 {
			episode = ended[at]
		}
		r.send(ctx, r.nodeEvent(corev1.EventTypeNormal, f.Code+kubeapi.Cleared, strings.TrimSpace(f.Code+" has cleared. "+f.Subject), episode), f.Since)
	}
}

// tellBrief tells of the site's own findings that have come and gone between two writes. Its Event is all that a temporary rule is for.
func (r *recorder) tellBrief(ctx context.Context, result *report.Report, written status) {
	own := slices.DeleteFunc(nodeFindings(result), func(f report.Finding) bool { return f.Area != "custom" })
	if len(own)+len(r.unwritten) == 0 {
		return
	}
	onNode := written.decoded().Findings
	for _, f := range r.unwritten {
		if !isIn(own, f) && !isIn(onNode, f) && r.nodeBudget.TryAccept() {
			r.tellStart(ctx, &f, f.Since)
		}
	}
	r.unwritten = slices.DeleteFunc(own, func(f report.Finding) bool { return isIn(onNode, f) })
}

func isIn(all []report.Finding, f report.Finding) bool {
	return slices.ContainsFunc(all, func(other report.Finding) bool { return sameFault(other, f) })
}

func (r *recorder) tellStart(ctx context.Context, f *report.Finding, occasion time.Time) {
	r.send(ctx, r.nodeEvent(corev1.EventTypeWarning, f.Code, nodeMessage(f), history.Of(f)), occasion)
}

func (r *recorder) nodeEvent(kind, reason, message string, episode report.Episode) *corev1.Event {
	// kubectl describe looks for Events whose UID is the Node's name.
	event := &corev1.Event{InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: "Node", Name: r.Node, UID: types.UID(r.Node)}, Type: kind, Reason: reason, Message: message}
	event.Annotations = map[string]string{kubeapi.EpisodeAnnotation: string(kubeapi.Encode(episode))}
	return event
}
