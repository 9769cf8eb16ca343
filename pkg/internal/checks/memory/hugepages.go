// Package memory checks for containers that die of the node's memory.
package memory

import (
	"maps"
	"slices"

	"github.com/nodetriage/nodetriage/bpf-free-probes/memory"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/say"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// HugePages finds containers that die of SIGBUS by touching huge pages which they have not requested.
func HugePages() check.Check {
	return check.Check{Code: code.HugePagesSIGBUS, NeedsRuns: true, Optional: check.Readings(sources.Memory), Run: hugePages}
}

func hugePages(p *check.Pass) {
	facts := &sources.Memory.In(p).Value
	if facts.PoolKnown && facts.HugePages == 0 {
		p.Discard(func(*check.Signal) bool { return true })
		return
	}
	f, uids := busErrors(p)
	if len(f.Pods) == 0 && p.Logged() == nil {
		return
	}
	if len(uids) == 0 {
		uids = slices.Sorted(maps.Keys(facts.Hugetlb))
	}
	victims := check.List(slices.Compact(slices.Clone(f.Pods)))
	f.Text = p.Say(say.HugePagesSIGBUSPoolUnknown(victims))
	if facts.HugePages > 0 {
		f.Text = p.Say(say.HugePagesSIGBUSPool(victims, "2Mi"))
		f.Evidence = slices.Insert(f.Evidence, 0, check.Observed(facts.PoolFile, "%d huge pages", facts.HugePages))
	}
	if at := slices.IndexFunc(uids, func(uid string) bool { return wasDenied(facts.Hugetlb[uid]) }); at >= 0 {
		cgroup := facts.Hugetlb[uids[at]]
		f.Confidence, f.Confirm, f.Summary = report.Confirmed, "", p.Say(say.HugePagesSIGBUSDenied(victims, cgroup.Size)).Summary
		f.Evidence = slices.Insert(f.Evidence, 0, check.Observed(cgroup.Dir, "hugetlb limit 0, no reservation limit, hit %d times", cgroup.Hits))
	}
	p.Report(f)
}

// busErrors starts the finding with the pods that died of SIGBUS, and returns those of their UIDs that are known.
func busErrors(p *check.Pass) (f check.Finding, uids []string) {
	f.Confidence = report.Suspected
	for _, run := range p.Roster.Runs {
		last, words := run.LastExit(), run.Said(code.HugePagesSIGBUS)
		if last == nil || !run.ExitIsCurrent || run.Pod.HugePages || last.Code != snapshot.SIGBUSExit && words == nil {
			continue
		}
		f.Pods, f.Evidence = append(f.Pods, run.Pod.Key()), append(f.Evidence, run.ExitEvidence())
		if words != nil {
			f.Evidence = append(f.Evidence, words.Evidence)
		}
		if run.Pod.DiskUID != "" {
			uids = append(uids, run.Pod.DiskUID)
		}
	}
	return f, uids
}

// wasDenied needs all three signs, since on cgroup v2 the counter also counts harmless refusals of a reservation.
func wasDenied(h memory.Hugetlb) bool { return h.Denied && !h.ReservationDenied && h.Hits > 0 }
