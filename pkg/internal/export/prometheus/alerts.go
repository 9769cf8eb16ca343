package prometheus

import (
	"cmp"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/engine"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const maxTitle = 200

// alerts sends what the rules need to word, inhibit and silence an alert. There is one alert for each code.
func (out sink) alerts(d *Diagnosis) {
	silences := map[string]time.Time{}
	for _, s := range sources.OwnNode.In(d.Snapshot).Value.Silences {
		if s.HoldsAt(d.Snapshot.Now) && d.Codes.Lookup(s.Code) != nil {
			silences[s.Code] = s.Until
		}
	}
	for name, findings := range loudest(d.Report) {
		code := d.Codes.Lookup(name)
		out.send("finding_info", "1 while a node finding holds, with its code's title and first step.", 1,
			"code", name, "title", safetext.Cut(safetext.Line(cmp.Or(code.Title, name)), maxTitle), "first_step", engine.FirstStep(code, d.Snapshot))
		heard := slices.DeleteFunc(slices.Clone(findings), func(f *report.Finding) bool { return !f.SilencedUntil.IsZero() })
		if len(heard) == 0 {
			silences[name] = slices.MinFunc(findings, func(a, b *report.Finding) int { return a.SilencedUntil.Compare(b.SilencedUntil) }).SilencedUntil
		} else if !slices.ContainsFunc(heard, func(f *report.Finding) bool { return pagingCause(d.Report, f) == "" }) {
			out.send("finding_caused_by", "1 while a node finding is the symptom of another that pages.", 1, "code", name, "caused_by", pagingCause(d.Report, heard[0]))
		}
	}
	for name, until := range silences {
		out.send("finding_silenced", "1 while a code's alert and conditions are held back on this node.", 1, "code", name)
		out.send("silence_end_timestamp_seconds", "When that silence expires.", float64(until.Unix()), "code", name)
	}
}

// loudest returns, by code, the node findings that decide its alert: those that page, or else all.
func loudest(r *report.Report) map[string][]*report.Finding {
	byCode := map[string][]*report.Finding{}
	for i := range r.Findings {
		switch f, others := &r.Findings[i], byCode[r.Findings[i].Code]; {
		case f.Scope != report.ScopeNode:
		case len(others) == 0 || f.Faulty() == others[0].Faulty():
			byCode[f.Code] = append(others, f)
		case f.Faulty():
			byCode[f.Code] = []*report.Finding{f}
		}
	}
	return byCode
}

// pagingCause returns the deepest code behind a finding that pages, or "".
func pagingCause(r *report.Report, f *report.Finding) (code string) {
	cause := f.CausedBy
	for range r.Findings { // no chain is longer
		at := slices.IndexFunc(r.Findings, func(other report.Finding) bool { return other.Code == cause })
		if at < 0 || cause == f.Code {
			break
		}
		if slices.ContainsFunc(r.Findings, func(other report.Finding) bool {
			return other.Code == cause && other.Faulty() && other.SilencedUntil.IsZero()
		}) {
			code = cause
		}
		cause = r.Findings[at].CausedBy
	}
	return code
}
