package fleet_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func FuzzHistoryAndSilencesStayText(f *testing.F) {
	const episode = `{"code":"A\u001b","subject":"\u0007","until":"2026-03-01T00:00:00Z","changes":[{"kind":"\u001b","name":"\u001b","from":"\u0000"}]}`
	f.Add(`{"schemaVersion":1,"ended":[`+episode+`]}`, episode, "2999-01-01T00:00:00+02:00 \x1b[2J")
	f.Add(`{"schemaVersion":2,"ended":[{"code":1}]}`, "\x1b", "tomorrow")
	f.Fuzz(func(t *testing.T, history, told, silence string) {
		var node corev1.Node
		node.Annotations = map[string]string{report.HistoryAnnotation: history, kubeapi.SilencePrefix + "A": silence}
		event := corev1.Event{Reason: told, Message: told, Source: corev1.EventSource{Component: kubeapi.EventSource}}
		event.Annotations = map[string]string{kubeapi.EpisodeAnnotation: told}
		now := time.Unix(2e9, 0)
		text, err := json.Marshal(struct {
			History fleet.History
			Node    fleet.Node
		}{fleet.HistoryOf("n", &node, []corev1.Event{event, event}, now), fleet.NodeOf(&node, now)})
		// JSON escapes a control character that is still there.
		if plain := strings.ReplaceAll(string(text), `\\`, ""); err != nil || strings.Contains(plain, `\u000`) || strings.Contains(plain, `\u001`) {
			t.Errorf("%v: %s", err, text)
		}
	})
}
