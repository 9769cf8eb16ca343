package plugin

import (
	"net/http"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/history"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func episode(code string, began, ended time.Duration) report.Episode {
	e := report.Episode{Code: code, Severity: report.Critical, Confidence: report.Confirmed, Summary: "It broke.", Since: now().Add(-began)}
	e.Changes = []report.Change{{Kind: report.ChangeFile, Name: "/etc/a\x1b[2J", At: e.Since.Add(-time.Minute)}}
	if ended > 0 {
		e.Until = now().Add(-ended)
	}
	return e
}

// tell adds the agent's Event about an episode.
func (f *fakeAPI) tell(e report.Episode) *corev1.Event {
	event := corev1.Event{Type: corev1.EventTypeWarning, Reason: e.Code, Message: e.Summary, LastTimestamp: metav1.NewTime(e.Since), Source: corev1.EventSource{Component: "nodetriage"}}
	if !e.Until.IsZero() {
		event.Type, event.Reason, event.LastTimestamp = corev1.EventTypeNormal, e.Code+"Cleared", metav1.NewTime(e.Until)
	}
	event.Namespace, event.Annotations = "default", map[string]string{kubeapi.EpisodeAnnotation: string(kubeapi.Encode(e))}
	f.events = append(f.events, event)
	return &f.events[len(f.events)-1]
}

func TestHistoryJoinsTheAnnotationAndTheEvents(t *testing.T) {
	api, open := new(fakeAPI), dnsLoop()
	open.Since = now().Add(-time.Minute)
	node := api.addNode("n1", "nodetriage", report.VerdictNode, open)
	flapping := episode("RuntimeDown", 20*time.Minute, 10*time.Minute)
	flapping.Returns = 1
	node.CreationTimestamp = metav1.NewTime(now().Add(-30 * time.Minute))
	node.Annotations[report.HistoryAnnotation] = string(kubeapi.Encode(report.History{SchemaVersion: 1, Ended: []report.Episode{flapping}}))
	api.tell(episode("DiskFull", 13*time.Hour, 0))
	api.tell(episode("RuntimeDown", 20*time.Minute, 0))
	api.tell(episode("RuntimeDown", 15*time.Minute, 0))
	api.tell(flapping)
	api.tell(history.Of(&open))
	api.run(t, "history n1").is(exit.Sound, `
n1: 2 past findings, the latest first.

RuntimeDown (critical, confirmed)
  It broke.
  Changed   11:39:00  /etc/a\x1b[2J changed
  Began     2026-03-01 11:40:00 UTC
  Ended     2026-03-01 11:50:00 UTC, 10m ago, after 10m. In between, it cleared
            and came back 1 time.

DiskFull (critical, confirmed, on an earlier Node of this name)
  It broke.
  Changed   22:59:00  /etc/a\x1b[2J changed
  Began     2026-02-28 23:00:00 UTC
  Ended     No end is on record.

Open now  DNSLoop:
            kubectl nodetriage status n1
`)
	api.run(t, "history n1 -o json").prints(exit.Sound, `{ "schemaVersion": 1, "node": "n1", "exists": true`, `"ended": [ { "code": "RuntimeDown"`, `"fromEvents": true`, `"open": [ "DNSLoop" ]`)
	api.refuse = map[string]int{"GET /api/v1/namespaces/default/events": http.StatusForbidden}
	api.run(t, "history n1").prints(exit.Sound, "1 past finding", "Not seen the Node's Events: you have no right")
	api.run(t, "history gone").refuses(exit.CannotTell, "only Events could tell")
}

func TestHistoryOfANodeThatIsGone(t *testing.T) {
	api := new(fakeAPI)
	api.tell(episode("DiskFull", 5*time.Minute, 0))
	// An older agent's Events have only their words.
	api.tell(episode("DNSLoop", 50*time.Minute, 0)).Annotations = nil
	api.tell(episode("DNSLoop", 50*time.Minute, 40*time.Minute)).Annotations = nil
	api.tell(episode("Forged", time.Minute, 0)).Source.Component = "kubelet"
	api.run(t, "history gone").prints(exit.Sound, "gone: The Node is gone. Its Events still tell of 2 findings.", "DiskFull (critical, confirmed) It broke. Changed",
		"DNSLoop It broke. Began 2026-03-01 11:10:00 UTC Ended 2026-03-01 11:20:00 UTC")
}

func TestAnEmptyHistorySaysWhetherItCanBeTrusted(t *testing.T) {
	api := new(fakeAPI)
	api.addNode("sound", "nodetriage", report.VerdictHealthy)
	api.addNode("damaged", "nodetriage", report.VerdictHealthy).Annotations[report.HistoryAnnotation] = `{"schemaVersion":1,"end`
	api.addNode("new", "", "").Annotations = nil
	api.run(t, "history sound").is(exit.Sound, "sound: No ended finding is on record.\n")
	api.run(t, "history damaged").prints(exit.CannotTell, "nodetriage.io/history: unexpected end of JSON input")
	api.run(t, "history new").prints(exit.CannotTell, "no agent has written")
}
