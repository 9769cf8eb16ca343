package history

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/pkg/report"
)

func at(minutes int) time.Time { return time.Date(2026, 3, 1, 0, minutes, 0, 0, time.UTC) }

func finding(code string, severity report.Severity, since int) report.Finding {
	return report.Finding{
		Code: code, Scope: report.ScopeNode, Severity: severity, Confidence: report.Confirmed, Since: at(since), Summary: "It is " + string(severity) + ".",
		Changes: []report.Change{{Kind: report.ChangeFile, Name: "/etc/a", At: at(since - 1)}},
	}
}

func (l *Log) sees(minute int, findings ...report.Finding) { l.Observe(findings, at(minute)) }

func episodes(t *testing.T, l *Log) []report.Episode {
	t.Helper()
	all, err := Decode(l.Annotation())
	if err != nil || len(l.Annotation()) > maxSize {
		t.Fatalf("%v in %d bytes: %s", err, len(l.Annotation()), l.Annotation())
	}
	return all
}

func TestAnEpisodeIsKeptAsItWasAtItsWorst(t *testing.T) {
	var l Log
	app := finding("PodFailing", report.Critical, 1)
	app.Scope = report.ScopeWorkload
	l.sees(1, finding("DNSLoop", report.Warning, 1), app)
	l.sees(2, finding("DNSLoop", report.Critical, 1))
	if l.sees(3, finding("DNSLoop", report.Warning, 1)); l.Annotation() != "" {
		t.Errorf("before any node finding has ended: %s", l.Annotation())
	}
	l.sees(4)
	l.sees(5)
	const want = `{"schemaVersion":1,"ended":[{"code":"DNSLoop","severity":"critical","confidence":"confirmed","summary":"It is critical.",` +
		`"since":"2026-03-01T00:01:00Z","until":"2026-03-01T00:04:00Z","changes":[{"kind":"file","name":"/etc/a","at":"2026-03-01T00:00:00Z"}]}]}`
	if l.Annotation() != want {
		t.Errorf("got %s", l.Annotation())
	}
}

func TestAFindingThatFlapsIsOneEpisode(t *testing.T) {
	var l Log
	for _, minute := range []int{0, 10, 20, 100} {
		l.sees(minute, finding("RuntimeDown", report.Critical, minute))
		l.sees(minute + 2)
	}
	all := episodes(t, &l)
	if len(all) != 2 || all[0].Returns != 0 || all[1].Returns != 2 || !all[1].Since.Equal(at(0)) || !all[1].Until.Equal(at(22)) || !all[1].Changes[0].At.Equal(at(-1)) {
		t.Errorf("got %+v", all)
	}
}

func TestItOutlastsTheAgent(t *testing.T) {
	var first, second Log
	first.sees(0, finding("Old", report.Warning, 0))
	first.sees(1)
	// The next agent cannot reach its Node at first.
	second.sees(30, finding("Unwritten", report.Critical, 30))
	second.sees(31)
	second.Restore(first.Annotation(), []report.Finding{finding("EndedUnseen", report.Critical, 5), finding("Lasting", report.Critical, 5)})
	second.sees(32, finding("Lasting", report.Critical, 5))
	var codes []string
	for _, e := range episodes(t, &second) {
		codes = append(codes, e.Code)
	}
	if !slices.Equal(codes, []string{"EndedUnseen", "Unwritten", "Old"}) {
		t.Errorf("got %q", codes)
	}
}

func TestWarningsDoNotPushOutLastNightsPage(t *testing.T) {
	var l Log
	l.sees(0, finding("RuntimeDown", report.Critical, 0))
	warn := func(from int) {
		for i := from; i < from+100; i++ {
			l.sees(i, finding(fmt.Sprint("Warning", i), report.Warning, i))
		}
	}
	warn(1)
	if all := episodes(t, &l); len(all) < 15 || all[0].Code != "Warning99" || all[0].Summary == "" || all[len(all)-1].Code != "RuntimeDown" || all[len(all)-1].Changes == nil {
		t.Errorf("got %+v", all)
	}
	if warn(8 * 24 * 60); strings.Contains(l.Annotation(), "RuntimeDown") {
		t.Error("it is kept for ever")
	}
}

func FuzzAnyHistoryLeavesRoomForTheNextEpisode(f *testing.F) {
	f.Add("", "plain")
	f.Add(`{"schemaVersion":1,"ended":[{"code":"A","until":"2026-03-01T00:00:00Z","returns":-4},{"code":7},null]}`, strings.Repeat(`"\`, 400))
	f.Add(`{"schemaVersion":9,"ended":[{"code":"A","until":"9999-03-01T00:00:00Z","summary":"`+strings.Repeat("x", 5000)+`"}]}`, "\x00\xff")
	f.Add(`{"schemaVersion":1,"ended":[{"code":"A","subject":"s","since":"2026-03-01T00:00:00Z","until":"2026-03-01T00:00:00Z","changes":[{"name":"`+strings.Repeat("x", 3800)+`"}]}]}`, "s")
	f.Fuzz(func(t *testing.T, earlier, text string) {
		var l Log
		l.Restore(earlier, nil)
		next := finding("A", report.Critical, 0)
		next.Subject, next.Summary = text, text
		l.sees(0, next)
		l.sees(1)
		if all := episodes(t, &l); len(all) == 0 || all[0].Code != "A" || !all[0].Until.Equal(at(1)) {
			t.Errorf("got %s", l.Annotation())
		}
	})
}

func TestWhatChangedBeforeAReturnIsKept(t *testing.T) {
	var l Log
	first, again := finding("DNSLoop", report.Warning, 0), finding("DNSLoop", report.Critical, 10)
	again.Changes = append(again.Changes, report.Change{Kind: report.ChangeRestart, Name: "kubelet", At: at(9)})
	l.sees(0, first)
	l.sees(1)
	l.sees(10, again)
	l.sees(11)
	if all := episodes(t, &l); len(all) != 1 || !slices.Equal(all[0].Changes, []report.Change{first.Changes[0], again.Changes[1]}) {
		t.Errorf("got %+v", all)
	}
}

func TestOneIncidentsSymptomsDoNotPushOutTheRest(t *testing.T) {
	var l Log
	l.sees(0, finding("Earlier", report.Critical, 0))
	var incident []report.Finding
	for i := range 7 {
		f := finding(fmt.Sprint("Fault", i), report.Critical, 60)
		if f.Changes = slices.Repeat([]report.Change{{Kind: report.ChangeFile, Name: strings.Repeat("/path", 10), At: at(59)}}, maxChanges); i > 0 {
			f.CausedBy = "Fault0"
		}
		incident = append(incident, f)
	}
	l.sees(60, incident...)
	l.sees(70)
	if all := episodes(t, &l); len(all) != 8 || all[0].Code != "Fault0" || len(all[0].Changes) != maxChanges || len(all[7].Changes) != 1 {
		t.Errorf("got %+v", all)
	}
}
