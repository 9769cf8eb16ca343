package plugin

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func (p *program) historyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "history NODE",
		Short: "Show a node's findings that have ended, and what changed before each",
		Long: "Shows a node's findings that have ended, and what changed before each. " +
			"For a Node that has been deleted or replaced, it shows what the Events still hold.",
		Example: "  kubectl nodetriage history worker-1",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: p.completeNodeThen(cobra.NoFileCompletions),
	}
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		name, err := nodeName(args[0])
		if err != nil {
			return err
		}
		past, err := p.history(command.Context(), name)
		if err != nil {
			return err
		}
		if len(past.Ended) == 0 && len(past.Unseen) > 0 {
			p.status = exit.CannotTell
		}
		return write(p.stdout, *output, &past, func(page *terminal.Page) { layOutHistory(page, &past, p.now) })
	}
	return command
}

func (p *program) history(ctx context.Context, name string) (fleet.History, error) {
	c, err := p.connect()
	if err != nil {
		return fleet.History{}, err
	}
	node, nodeErr := c.nodeObject(ctx, name)
	if nodeErr != nil && !apierrors.IsNotFound(nodeErr) {
		return fleet.History{}, p.failed(nodeErr)
	}
	var events []corev1.Event
	about := fields.Set{"involvedObject.kind": "Node", "involvedObject.name": name, "source": kubeapi.EventSource}
	err = c.eachEvent(ctx, metav1.NamespaceDefault, about, func(e *corev1.Event) { events = append(events, *e) })
	past := fleet.HistoryOf(name, node, events, p.now)
	switch {
	case node == nil && err != nil:
		return past, p.failed(fmt.Errorf("there is no node %s, so only Events could tell of it: %w", name, err))
	case node == nil && len(past.Ended) == 0:
		return past, fmt.Errorf("there is no node %s, and no Event of one is left; most clusters keep them for an hour", name)
	case node != nil && node.Annotations[report.VerdictAnnotation] == "":
		past.Unseen = append(past.Unseen, "this Node's own faults: no agent has written to it")
	}
	// The annotation has all that this Node's own agent saw end.
	if err != nil && (len(past.Ended) > 0 || !apierrors.IsForbidden(err) || p.now.Sub(past.Created) < time.Hour) {
		past.Unseen = append(past.Unseen, unread("the Node's Events", err))
	}
	return past, nil
}

func layOutHistory(page *terminal.Page, h *fleet.History, now time.Time) {
	switch {
	case !h.Exists:
		page.Toned(terminal.Strong, "", h.Node+": The Node is gone. Its Events still tell of "+count(len(h.Ended), "finding")+".")
	case len(h.Ended) == 0:
		page.Toned(terminal.Strong, "", h.Node+": No ended finding is on record.")
	default:
		page.Toned(terminal.Strong, "", h.Node+": "+count(len(h.Ended), "past finding")+", the latest first.")
	}
	for _, e := range h.Ended {
		traits := strings.Fields(string(e.Severity) + " " + string(e.Confidence))
		if e.CausedBy != "" {
			traits = append(traits, "caused by "+e.CausedBy)
		}
		if e.FromEvents && e.Since.Before(h.Created) {
			traits = append(traits, "on an earlier Node of this name")
		}
		page.Gap()
		page.Toned(terminal.ToneOfFault(e.Severity, e.Confidence), "", strings.TrimSuffix(e.Code+" ("+strings.Join(traits, ", ")+")", " ()"))
		if about := cmp.Or(e.Summary, e.Subject); about != "" {
			page.Text("  ", about)
		}
		page.Changes("  Changed   ", e.Changes, e.Since)
		if !e.Since.IsZero() {
			page.Text("  Began     ", inUTC(e.Since))
		}
		page.Text("  Ended     ", ending(&e.Episode, now))
	}
	if len(h.Open) > 0 {
		remarks(page, "Open now  ", []string{strings.Join(h.Open, ", ") + ":", safetext.Command("kubectl", "nodetriage", "status", h.Node)})
	}
	remarks(page, "Not seen  ", h.Unseen)
}

func ending(e *report.Episode, now time.Time) string {
	if e.Until.IsZero() {
		return "No end is on record."
	}
	text := inUTC(e.Until) + ", " + duration.HumanDuration(max(now.Sub(e.Until), 0)) + " ago" // the node's clock may be ahead
	if !e.Since.IsZero() {
		text += ", after " + duration.HumanDuration(max(e.Until.Sub(e.Since), 0))
	}
	if e.Returns > 0 {
		text += ". In between, it cleared and came back " + count(e.Returns, "time") + "."
	}
	return text
}
