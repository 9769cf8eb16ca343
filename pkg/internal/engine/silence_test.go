package engine_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/engine"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/ownnode"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func TestASilenceHoldsBackTheConditionsOfACodeAndItsSymptoms(t *testing.T) {
	n := newNode(t, snapshot.Watching, always("Hint", check.Finding{}), always("Symptom", check.Finding{}))
	for _, code := range n.Codes.Codes {
		code.Drain, code.Harm = true, catalog.VitalSign
	}
	n.Site.Conditions = []*custom.Condition{{Type: "NetworkingReady"}}
	if err := n.Site.Check(n.Codes, time.Minute); err != nil {
		t.Fatal(err)
	}
	silence := func(code string) {
		sources.OwnNode.Put(n, snapshot.Read(ownnode.Facts{Silences: []kubeapi.Silence{{Code: code, Until: n.Now.Add(time.Hour)}}}))
	}
	after := func(d time.Duration) string {
		var r report.Report
		n.Now = n.Now.Add(d)
		r, n.state = n.Diagnose(&n.Snapshot, n.state)
		said := string(r.Verdict)
		if f := n.state.Drain(); f != nil {
			said += ", drained for " + f.Code
		}
		if c := n.state.Conditions()[0]; c.State == custom.Problem {
			said += ", not ready for " + c.Reason
		}
		for _, f := range r.Findings {
			if !f.SilencedUntil.IsZero() {
				said += ", " + f.Code + " silenced"
			}
		}
		return said
	}
	const loud = "node, drained for Hint, not ready for Hint"
	expect(t, after(0), loud)
	silence("Symptom")
	expect(t, after(time.Second), loud+", Symptom silenced")
	silence("Hint")
	expect(t, after(59*time.Minute), "node, Hint silenced, Symptom silenced")
	expect(t, after(time.Minute), loud)

	// An agent that has read its Node once, and cannot watch it yet.
	sources.OwnNode.Put(n, snapshot.Reading[ownnode.Facts]{Asked: true, Err: errors.New("refused")})
	n.state = n.Restore(engine.State{}, []report.Finding{{Code: "Hint", Scope: report.ScopeNode, Since: n.Now, SilencedUntil: n.Now.Add(time.Hour)}}, "")
	expect(t, after(time.Minute), "node, Hint silenced, Symptom silenced")
}

func TestEachCodeHasAFirstStepThatAPageCanCarry(t *testing.T) {
	codes, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range codes.Codes {
		step := engine.FirstStep(code, &snapshot.Snapshot{})
		if len(step) < 10 || strings.ContainsAny(step, "\n") || strings.Contains(step, "{{") || strings.HasSuffix(step, ":") || strings.HasSuffix(step, "...") {
			t.Errorf("%s: %q", code.Code, step)
		}
	}
	expect(t, engine.FirstStep(codes.Lookup("KubeletDown"), &snapshot.Snapshot{}), "Read why it stopped, correct that, and start it: journalctl -u kubelet.service -n 50 --no-pager")
	// Which unit it is, only the finding knows.
	expect(t, engine.FirstStep(codes.Lookup("ServiceFlapping"), &snapshot.Snapshot{}), "Read the last lines before each exit.")
}
