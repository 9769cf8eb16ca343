package network

import (
	"github.com/nodetriage/nodetriage/bpf-free-probes/network"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/say"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Conntrack finds that the connection tracking table is nearly full.
func Conntrack() check.Check {
	return kernelTable{
		code: code.ConntrackFull, sysctl: "net.netfilter.nf_conntrack_max", near: say.ConntrackFullNearLimit, full: say.ConntrackFullAtLimit,
		in: func(f *network.Facts) network.Table { return f.Conntrack },
	}.check()
}

// Neighbors finds that the ARP table is nearly full.
func Neighbors() check.Check {
	return kernelTable{
		code: code.NeighborTableFull, sysctl: "net.ipv4.neigh.default.gc_thresh3", near: say.NeighborTableFullNearLimit, full: say.NeighborTableFullAtLimit,
		in: func(f *network.Facts) network.Table { return f.Neighbors },
	}.check()
}

type kernelTable struct {
	code, sysctl string
	near, full   func(limit uint64) catalog.Phrase
	in           func(*network.Facts) network.Table
}

func (k kernelTable) check() check.Check {
	return check.Check{Code: k.code, Needs: check.Readings(sources.Network), Refutes: k.hasRoom, Run: k.run}
}

// hasRoom reports whether the node's table has been half empty since a line, which may also be about a pod's own table.
func (k kernelTable) hasRoom(p *check.Pass, s *check.Signal) bool {
	facts := sources.Network.In(p)
	table := k.in(&facts.Value)
	return facts.OK() && 2*table.Entries < table.Limit && s.Age > check.RestartGrace
}

func (k kernelTable) run(p *check.Pass) {
	table := k.in(&sources.Network.In(p).Value)
	if table.Limit == 0 || !p.Exhausted("", float64(table.Entries)/float64(table.Limit)) {
		return
	}
	wording, dropping := k.near, p.Logged() != nil || table.Entries >= table.Limit
	if dropping {
		wording = k.full
	}
	p.Report(check.Finding{
		Text: p.Say(wording(table.Limit)), Severity: check.CriticalIf(dropping),
		Evidence: []report.Evidence{check.Observed(k.sysctl, "%d of %d entries", table.Entries, table.Limit)},
	})
}
