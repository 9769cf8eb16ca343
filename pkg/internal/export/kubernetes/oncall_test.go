package kubernetes

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func changed(f report.Finding) report.Finding {
	f.Changes = []report.Change{{Kind: report.ChangeRestart, Name: "containerd", At: f.Since}}
	return f
}

func TestTheHistoryComesInThePatchThatClears(t *testing.T) {
	inCluster(t, func(t *testing.T, c *cluster) {
		c.publish(time.Minute, reportOf(changed(fault("RuntimeDown"))))
		c.publish(time.Hour, reportOf())
		history := c.annotation(report.HistoryAnnotation)
		if writes := len(c.times(&c.writes)); writes != 2 || !strings.Contains(history, `"name":"containerd"`) {
			t.Errorf("after %d writes it is %s", writes, history)
		}
		if c.restart(true); (<-c.exporter.Restored()).History != history {
			t.Error("the next agent is not given it")
		}
	})
}

func TestAFaultThatNeverReachedTheNodeLeavesATrace(t *testing.T) {
	inCluster(t, func(t *testing.T, c *cluster) {
		c.publish(time.Minute, reportOf())
		c.refuse(unreachable, "")
		c.publish(time.Hour, reportOf(fault("APIServerUnreachable")))
		c.publish(time.Minute, reportOf())
		c.refuse(0, "")
		if c.publish(2*time.Minute, reportOf()); !strings.Contains(c.annotation(report.HistoryAnnotation), "APIServerUnreachable") {
			t.Errorf("the annotations are %v", c.object().Annotations)
		}
	})
}

func TestASilenceIsWrittenAtOnceAndTheConditionsReturnHasItsEvent(t *testing.T) {
	inCluster(t, func(t *testing.T, c *cluster) {
		loud := changed(fault("RuntimeDown"))
		quiet := loud
		quiet.SilencedUntil = time.Now().Add(time.Hour)
		c.publish(time.Second, reportOf(loud))
		if c.publish(time.Second, reportOf(quiet)); c.condition(report.ConditionType).Status != corev1.ConditionFalse {
			t.Error("the condition is still set")
		}
		c.publish(2*time.Hour, reportOf(quiet)) // the first Event has expired by now
		if c.publish(time.Second, reportOf(loud)); c.condition(report.ConditionType).Status != corev1.ConditionTrue {
			t.Error("the condition is not set again")
		}
		const told = "RuntimeDown: It is broken. Before it (UTC): containerd restarted at 01:46:40. Mend it: `mend --now`"
		if got := c.told("Node"); !slices.Equal(got, []string{told, told}) || !strings.Contains(c.events[1].Annotations[kubeapi.EpisodeAnnotation], `"kind":"restart"`) {
			t.Errorf("told %q", got)
		}
	})
}
