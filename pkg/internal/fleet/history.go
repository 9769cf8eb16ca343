package fleet

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/history"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// History is what is known of a node's past faults.
type History struct {
	SchemaVersion int    `json:"schemaVersion"`
	Node          string `json:"node"`
	// Exists is false if there is no such Node now. Created is when the one that there is was registered.
	Exists  bool      `json:"exists"`
	Created time.Time `json:"created,omitzero"`
	// Ended has the latest first, and is never nil.
	Ended []Past `json:"ended"`
	// Open are the codes of the findings that the Node has now.
	Open   []string `json:"open,omitempty"`
	Unseen []string `json:"unseen,omitempty"`
}

// Past is an episode. It has no end if none was recorded, as when its Node was replaced first.
type Past struct {
	report.Episode
	// FromEvents says that only Events tell of it.
	FromEvents bool `json:"fromEvents,omitempty"`
}

// HistoryOf puts together a Node's annotation and the agent's Events about it. object is nil if the Node is gone.
func HistoryOf(name string, object *corev1.Node, events []corev1.Event, now time.Time) History {
	h := History{SchemaVersion: SchemaVersion, Node: word(name), Ended: []Past{}}
	var open []report.Finding
	if object != nil {
		h.Exists, h.Created, open = true, object.CreationTimestamp.UTC(), NodeOf(object, now).Findings
		episodes, err := history.Decode(object.Annotations[report.HistoryAnnotation])
		if err != nil {
			h.Unseen = append(h.Unseen, sentence("all of the annotation "+report.HistoryAnnotation+": "+err.Error()))
		}
		for _, e := range episodes {
			h.Ended = append(h.Ended, Past{Episode: printableEpisode(e)})
		}
	}
	for _, f := range open {
		if !slices.Contains(h.Open, f.Code) {
			h.Open = append(h.Open, f.Code)
		}
	}
	for _, e := range episodesIn(events) {
		isOpen := slices.ContainsFunc(open, func(f report.Finding) bool {
			return e.Until.IsZero() && isAbout(&e, f.Code, history.Of(&f).Subject) && !e.Since.Before(f.Since)
		})
		if !isOpen && !slices.ContainsFunc(h.Ended, func(p Past) bool { return covers(&p.Episode, &e) }) {
			h.Ended = append(h.Ended, Past{e, true})
		}
	}
	slices.SortStableFunc(h.Ended, func(a, b Past) int { return cmp.Or(b.Until, b.Since).Compare(cmp.Or(a.Until, a.Since)) })
	return h
}

// isAbout allows for the Events of an older agent, which do not give their subject.
func isAbout(e *report.Episode, code, subject string) bool {
	return e.Code == code && (e.Subject == subject || e.Severity == "")
}

// covers reports whether an episode includes what an Event says of one. An older agent's Event is dated by when it was written.
func covers(whole, part *report.Episode) bool {
	end := whole.Until
	if part.Severity == "" {
		end = end.Add(annotationLag)
	}
	at := cmp.Or(part.Since, part.Until)
	return isAbout(part, whole.Code, whole.Subject) && !at.Before(whole.Since) && !at.After(end)
}

// episodesIn pairs each Event of a finding's start with that of its end, if there is one.
func episodesIn(events []corev1.Event) (all []report.Episode) {
	events = slices.Clone(events)
	slices.SortStableFunc(events, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
	for i := range events {
		e := episodeOf(&events[i])
		if e.Code == "" {
			continue
		}
		at := slices.IndexFunc(all, func(other report.Episode) bool {
			return isAbout(&other, e.Code, e.Subject) && (other.Since.Equal(e.Since) || e.Severity == "" && other.Until.IsZero())
		})
		if at < 0 {
			all = append(all, e)
			continue
		}
		earlier := &all[at]
		// The end's Event has all of the episode, if the Node had room for it. Of two starts, the graver tells more.
		if e.Until.IsZero() && earlier.Severity == report.Critical && e.Severity != report.Critical {
			continue
		}
		e.Since, e.Summary = cmp.Or(earlier.Since, e.Since), cmp.Or(e.Summary, earlier.Summary)
		if len(e.Changes) == 0 {
			e.Changes = earlier.Changes
		}
		*earlier = e
	}
	return all
}

// episodeOf trusts nothing: whoever may create an Event can write it. An Event that is not an agent's gives no code.
func episodeOf(event *corev1.Event) (e report.Episode) {
	if event.Source.Component != kubeapi.EventSource {
		return e
	}
	if text := event.Annotations[kubeapi.EpisodeAnnotation]; len(text) <= maxAnnotation && json.Unmarshal([]byte(text), &e) == nil && e.Code != "" {
		return printableEpisode(e)
	}
	if at := event.LastTimestamp.UTC(); event.Type == corev1.EventTypeNormal {
		e = report.Episode{Code: strings.TrimSuffix(event.Reason, kubeapi.Cleared), Until: at}
	} else {
		e = report.Episode{Code: event.Reason, Summary: event.Message, Since: at}
	}
	return printableEpisode(e)
}

func printableEpisode(e report.Episode) report.Episode {
	e.Code, e.Subject, e.CausedBy, e.Summary = word(e.Code), word(e.Subject), word(e.CausedBy), safetext.Cut(safetext.Line(e.Summary), 1000)
	e.Severity, e.Confidence = report.Severity(word(string(e.Severity))), report.Confidence(word(string(e.Confidence)))
	e.Returns, e.Changes = max(e.Returns, 0), printableChanges(e.Changes)
	return e
}

func printableChanges(changes []report.Change) []report.Change {
	for i, c := range changes {
		changes[i] = report.Change{Kind: report.ChangeKind(shared(word(string(c.Kind)))), Name: shared(word(c.Name)), At: c.At, From: word(c.From), To: word(c.To)}
	}
	return changes
}
