package engine_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/engine"
	"github.com/nodetriage/nodetriage/pkg/internal/failure"
	"github.com/nodetriage/nodetriage/pkg/internal/logs"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// The engine knows no code, so these tests have their own.
const declarations = `
- {code: Cause, area: storage, severity: critical, summary: s, fix: f, depth: 1, causes: [{codes: [Hint]}], breaks: [{stages: [image]}]}
- {code: Deeper, area: kernel, severity: critical, summary: s, fix: f, depth: 2, causes: [{codes: [Hint]}]}
- {code: Hint, area: dns, severity: critical, summary: s, fix: f, vague: true, causes: [{codes: [Symptom]}],
   rules: [{id: line, from: kernel, match: a hinting line, live: true, examples: [a hinting line]}]}
- {code: Symptom, area: dns, severity: critical, summary: s, fix: f}
- {code: App, area: workload, severity: critical, summary: s, fix: f}
`

const gauge snapshot.Key[int] = "gauge"

func codes(t *testing.T) *catalog.Catalog {
	t.Helper()
	loaded, err := catalog.LoadFrom(fstest.MapFS{"codes/a.yaml": {Data: []byte(declarations)}})
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// node diagnoses one snapshot after another.
type node struct {
	*engine.Engine
	snapshot.Snapshot
	state engine.State
}

func newNode(t *testing.T, mode snapshot.Mode, checks ...check.Check) *node {
	t.Helper()
	e, err := engine.New(codes(t), checks, engine.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return &node{Engine: e, Snapshot: snapshot.Snapshot{Mode: mode, Now: time.Unix(2e9, 0)}}
}

// after gives the findings that much later: CODE, with ? for a suspicion, <CAUSE and any pods.
func (n *node) after(d time.Duration) string {
	var r report.Report
	var words []string
	n.Now = n.Now.Add(d)
	r, n.state = n.Diagnose(&n.Snapshot, n.state)
	for _, f := range r.Findings {
		word := f.Code
		if f.Confidence == report.Suspected {
			word += "?"
		}
		if f.CausedBy != "" {
			word += "<" + f.CausedBy
		}
		words = append(append(words, word), f.Pods...)
	}
	return strings.Join(words, " ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func always(name string, f check.Finding) check.Check {
	return check.Check{Code: name, Run: func(p *check.Pass) { p.Report(f) }}
}

func whileGaugeIsUp(p *check.Pass) {
	if gauge.In(p).Value > 0 {
		p.Report(check.Finding{})
	}
}

func TestABlindReadingNeitherRaisesNorClears(t *testing.T) {
	follower := check.Check{Code: "Symptom", Follows: []string{"Cause"}, Run: func(p *check.Pass) {
		if p.FindingOf("Cause") != nil {
			p.Report(check.Finding{})
		}
	}}
	n := newNode(t, snapshot.Watching, follower, check.Check{Code: "Cause", Needs: check.Readings(gauge), Run: whileGaugeIsUp})
	denied := errors.New("denied")
	for _, step := range []struct {
		reading snapshot.Reading[int]
		want    string
	}{
		{snapshot.Reading[int]{Value: 1, Asked: true, Err: denied}, ""},
		{snapshot.Read(1), "Cause Symptom"},
		{snapshot.Reading[int]{Asked: true, Err: denied}, "Cause Symptom"}, // the follower still sees it
		{snapshot.Reading[int]{}, "Cause Symptom"},
		{snapshot.Read(0), ""},
	} {
		gauge.Put(n, step.reading)
		expect(t, n.after(time.Second), step.want)
	}
}

func TestAnOptionalReadingMayBeAbsent(t *testing.T) {
	optional := always("Cause", check.Finding{})
	optional.Optional = check.Readings(gauge)
	expect(t, newNode(t, snapshot.Once, optional).after(0), "Cause")
	for mode, want := range map[snapshot.Mode]string{snapshot.Once: "", snapshot.Saved: "Cause"} {
		n := newNode(t, mode, optional)
		gauge.Put(n, snapshot.Reading[int]{Asked: true, Err: errors.New("no such file")})
		expect(t, n.after(0), want)
	}
}

func TestOnlyWatchingCanWaitOutAGracePeriod(t *testing.T) {
	slow := always("Cause", check.Finding{Grace: time.Minute, NeedsTime: true})
	n := newNode(t, snapshot.Watching, slow)
	expect(t, n.after(0)+n.after(59*time.Second), "")
	expect(t, n.after(time.Second), "Cause")
	expect(t, newNode(t, snapshot.Once, slow).after(0), "Cause?")
}

func TestACopyOfTheNodeRefutesNoPastedLine(t *testing.T) {
	for mode, want := range map[snapshot.Mode]string{snapshot.Once: "", snapshot.Saved: "Hint"} {
		n := newNode(t, mode, check.Check{Code: "Hint", Refutes: func(*check.Pass, *check.Signal) bool { return true }})
		sources.Logs.Put(n, snapshot.Read(snapshot.Logs{Signals: []logs.Signal{{Rule: n.Codes.Lookup("Hint").Rules[0], Own: true, Count: 1}}}))
		expect(t, n.after(0), want)
	}
}

func TestACheckSeesOnlyTheCodesThatItFollows(t *testing.T) {
	n := newNode(t, snapshot.Once, always("Symptom", check.Finding{}), check.Check{Code: "Cause", Run: func(p *check.Pass) {
		if len(p.Earlier()) > 0 {
			p.Report(check.Finding{})
		}
	}})
	expect(t, n.after(0), "Symptom")
}

func TestTheDeepestCauseWins(t *testing.T) {
	suspected := check.Finding{Confidence: report.Suspected}
	checks := []check.Check{always("Cause", check.Finding{}), always("Deeper", check.Finding{}), always("Hint", suspected), always("Symptom", suspected)}
	expect(t, newNode(t, snapshot.Once, checks...).after(0), "Cause Deeper Hint?<Deeper Symptom?<Hint")
	expect(t, newNode(t, snapshot.Saved, checks...).after(0), "Cause Deeper Symptom?<Deeper")
}

func TestAFaultThatBreaksAStageTakesItsPods(t *testing.T) {
	app := check.Check{Code: "App", Run: func(p *check.Pass) {
		for pod, manner := range map[string]failure.Manner{"a/silent": failure.Error, "a/refused": failure.Refused} {
			if !p.ListUnderBreaker(&failure.Failure{Stage: failure.Image, Manner: manner, Pod: pod}) {
				p.Report(check.Finding{Subject: pod, Pods: []string{pod}})
			}
		}
	}}
	expect(t, newNode(t, snapshot.Once, app, always("Cause", check.Finding{})).after(0), "Cause a/silent App a/refused")
	expect(t, newNode(t, snapshot.Once, app, always("Cause", check.Finding{Severity: report.Warning})).after(0), "Cause App a/refused App a/silent")
}

func TestMemoryBelongsToTheState(t *testing.T) {
	const looks check.Memory[int] = "looks"
	var seen []int
	n := newNode(t, snapshot.Watching, check.Check{Code: "Cause", Run: func(p *check.Pass) {
		seen = append(seen, looks.Recall(p))
		looks.Keep(p, looks.Recall(p)+1)
	}})
	n.after(0)
	first := n.state
	n.after(0)
	n.state = first
	n.after(0)
	expect(t, fmt.Sprint(seen), "[0 1 1]")
}

func TestChecksThatCannotBeOrderedAreRefused(t *testing.T) {
	for want, checks := range map[string][]check.Check{
		"a check of Nothing":             {{Code: "Nothing"}},
		"Cause follows Nothing":          {{Code: "Cause", Follows: []string{"Nothing"}}},
		"in a circle: Hint, Cause, Hint": {{Code: "Cause", Follows: []string{"Hint"}}, {Code: "Hint", Follows: []string{"Cause"}}},
	} {
		if _, err := engine.New(codes(t), checks, engine.Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The user's file is older than the built-in code. Neither that code's check nor what it causes may touch the user's.
func TestAUsersCodeWinsOverALaterBuiltInOne(t *testing.T) {
	for _, name := range []string{"Cause", "Hint"} {
		loaded := codes(t)
		var own *catalog.UserCode
		text := "{code: " + name + ", area: custom, severity: critical, summary: mine, fix: f, rules: [{from: kernel, match: my own line, live: true, examples: [x]}]}"
		if err := catalog.Decode([]byte(text), &own); err != nil {
			t.Fatal(err)
		}
		if err := loaded.Add(own); err != nil {
			t.Fatal(err)
		}
		builtIn := check.Finding{Text: catalog.Text{Summary: "built in"}}
		e, err := engine.New(loaded, []check.Check{always("Cause", builtIn), always("Hint", builtIn)}, engine.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		s := &snapshot.Snapshot{Mode: snapshot.Once}
		sources.Logs.Put(s, snapshot.Read(snapshot.Logs{Signals: []logs.Signal{{Rule: loaded.Lookup(name).Rules[0], Own: true, Count: 1}}}))
		r, _ := e.Diagnose(s, engine.State{})
		if len(r.Findings) != 2 {
			t.Fatalf("got %+v", r.Findings)
		}
		for _, f := range r.Findings {
			if f.CausedBy != "" || (f.Code == name) != (f.Summary == "mine" && f.Area == "custom") {
				t.Errorf("with the user's %s: %+v", name, f)
			}
		}
	}
}
