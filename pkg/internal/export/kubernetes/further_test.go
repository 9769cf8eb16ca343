package kubernetes

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func both(state custom.State) []custom.Status {
	return []custom.Status{{Type: "KernelReady", State: state, Reason: "R"}, {Type: "NTPProblem", State: state, Reason: "R"}}
}

func TestFurtherConditionsKeepTheirPolarityAndTimes(t *testing.T) {
	inCluster(t, func(t *testing.T, c *cluster) {
		expect := func(kernel, ntp corev1.ConditionStatus) {
			t.Helper()
			if got, other := c.condition("KernelReady").Status, c.condition("NTPProblem").Status; got != kernel || other != ntp || c.condition("Ready").Status != "True" {
				t.Fatalf("got %+v", c.object().Status.Conditions)
			}
		}
		for _, step := range []struct {
			state       custom.State
			kernel, ntp corev1.ConditionStatus
		}{{custom.Clear, "True", "False"}, {custom.Unknown, "Unknown", "Unknown"}, {custom.Problem, "False", "True"}} {
			c.further = both(step.state)
			c.publish(35*time.Second, reportOf())
			expect(step.kernel, step.ntp)
		}
		since, writes := c.condition("KernelReady").LastTransitionTime, len(c.times(&c.writes))
		c.restart(true)
		if c.publish(time.Hour, reportOf()); len(c.times(&c.writes)) != writes || c.condition("KernelReady").LastTransitionTime != since {
			t.Errorf("a restart wrote the Node: %+v", c.condition("KernelReady"))
		}

		c.further = c.further[:1]
		c.publish(time.Minute, reportOf())
		if expect("False", ""); c.annotation(report.ConditionsAnnotation) != "KernelReady" {
			t.Errorf("the list is %q", c.annotation(report.ConditionsAnnotation))
		}
		c.further = nil
		c.edit(func(node *corev1.Node) { node.Annotations[report.ConditionsAnnotation] += ",Ready" })
		c.publish(time.Minute, reportOf())
		expect("", "")
	})
}

func TestARefusedConditionDoesNotKeepTheVerdictOff(t *testing.T) {
	inCluster(t, func(t *testing.T, c *cluster) {
		c.forbidden, c.further = "KernelReady", both(custom.Clear)
		c.publish(5*time.Minute, reportOf(fault("DNSLoop")))
		if verdict := c.annotation(report.VerdictAnnotation); verdict != "node" || c.exporter.Err() == nil || len(c.times(&c.writes)) != 1 {
			t.Errorf("verdict %q, error %v, writes at %v", verdict, c.exporter.Err(), c.times(&c.writes))
		}
	})
}

func TestABriefFindingOfTheSitesOwnGetsItsEvent(t *testing.T) {
	inCluster(t, func(t *testing.T, c *cluster) {
		brief := fault("WidgetOops")
		brief.Area, brief.Severity = "custom", report.Warning
		c.publish(5*time.Second, reportOf(fault("DNSLoop")))
		c.publish(10*time.Second, reportOf(fault("DNSLoop"), brief))
		c.publish(time.Minute, reportOf(fault("DNSLoop")))
		if told := c.told("Node"); len(told) != 2 || !strings.HasPrefix(told[1], "WidgetOops: ") || !strings.Contains(c.annotation(report.HistoryAnnotation), "WidgetOops") {
			t.Errorf("told %q, wrote at %v", told, c.times(&c.writes))
		}
	})
}
