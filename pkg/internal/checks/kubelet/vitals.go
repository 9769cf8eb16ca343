package kubelet

import (
	"strings"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/say"
	"github.com/nodetriage/nodetriage/pkg/internal/check"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/reach"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// shouldAnswer reports whether one of the kubelet's addresses has answered before, or else its settings promise that it does.
func shouldAnswer(p *check.Pass, sign snapshot.Sign) bool {
	const starting = 2 * time.Minute
	kubelet := &p.Node.Kubelet
	promised := kubelet.Configured && !kubelet.Edited && p.Node.Distribution != "k3s" && p.Now.Sub(kubelet.Started) > starting
	return kubelet.PID != 0 && (sign.Worked || p.WasOpen("") != nil || promised)
}

// Unresponsive finds a kubelet that runs and does not answer.
func Unresponsive() check.Check {
	return check.Check{Code: code.KubeletUnresponsive, Needs: check.Readings(sources.Daemons), Optional: check.Readings(sources.Vitals), Follows: []string{code.ServiceFlapping}, Run: func(p *check.Pass) {
		kubelet, health, node := &p.Node.Kubelet, sources.Vitals.In(p).Value.KubeletHealth, sources.OwnNode.In(p)
		switch {
		case sources.Daemons.In(p).Copied || isFlapping(p):
		case kubelet.State == 'T' || kubelet.State == 't':
			p.Report(check.Finding{
				Text: p.Say(say.KubeletUnresponsiveStopped(kubelet.PID)), Grace: check.RewriteGrace,
				Evidence: []report.Evidence{check.Observed(host.ProcPath(kubelet.PID, "stat"), "state %c", kubelet.State)},
			})
		case wasStopped(p): // the latest try is from before it went on
		case health.Failed() && shouldAnswer(p, health):
			p.Report(check.Finding{
				Text: p.Say(say.KubeletUnresponsiveSilent(health.Address, string(health.Outcome))), Grace: check.RestartGrace, NeedsTime: true,
				Traits:     check.Traits{Sharing: p.SharingOf(&kubelet.Daemon)},
				Confidence: check.ConfirmedIf(node.OK() && node.Value.Ready.Unknown()), Evidence: []report.Evidence{check.Tried(health.Result)},
			})
		}
	}}
}

func wasStopped(p *check.Pass) bool {
	previous := p.WasOpen("")
	return previous != nil && previous.Wording == code.WordingKubeletUnresponsiveStopped
}

// Port finds that a kubelet which is otherwise well cannot be reached for logs and exec.
func Port() check.Check {
	return check.Check{Code: code.KubeletPortUnreachable, Needs: check.Readings(sources.Daemons, sources.Vitals), Run: func(p *check.Pass) {
		vitals := &sources.Vitals.In(p).Value
		port := vitals.KubeletPort
		if !port.Failed() || !shouldAnswer(p, port) || vitals.KubeletHealth.Failed() {
			return
		}
		phrase := say.KubeletPortUnreachableBlocked(port.Address, port.Address[strings.LastIndex(port.Address, ":")+1:], string(port.Outcome))
		if port.Outcome == reach.Unhealthy {
			phrase = say.KubeletPortUnreachableNoHandshake(port.Address)
		}
		p.Report(check.Finding{
			Text: p.Say(phrase), Confidence: check.ConfirmedIf(port.Worked || p.WasConfirmed("")), Grace: check.RestartGrace, NeedsTime: true,
			Evidence: []report.Evidence{check.Tried(port.Result)},
			// No kubelet gets a certificate while the cluster's approver is away.
			Traits: check.Traits{Sharing: check.ProvedHereIf(port.Outcome != reach.Unhealthy)},
		})
	}}
}

// NotReady finds that the Node is not Ready, and that no other finding says why.
func NotReady() check.Check {
	return check.Check{
		Code: code.NodeNotReady, Needs: check.Readings(sources.OwnNode), FollowsAll: true, Run: notReady,
		Refutes: func(p *check.Pass, s *check.Signal) bool {
			return sources.OwnNode.In(p).Value.Ready.True() || p.FellSilent(s, check.RestartGrace)
		},
	}
}

func notReady(p *check.Pass) {
	// Longer than the graces of the causes.
	const grace = 75 * time.Second
	node := &sources.OwnNode.In(p).Value
	joining := !node.WasReady && p.WasOpen("") == nil && (p.JustBooted(check.BootGrace) || p.Now.Sub(node.Created) < check.BootGrace)
	explained := p.AnyEarlier(func(f *check.Found) bool { return p.Codes.Lookup(f.Code).NotReady && f.Severity == report.Critical })
	if node.Ready.True() {
		p.RuleOut()
		return
	}
	if joining || explained || p.Logged() != nil {
		return
	}
	f := check.Finding{
		Text: p.Say(say.NodeNotReadyByKubelet(node.Ready.Message)), Grace: grace, Severity: check.CriticalIf(!strings.Contains(node.Ready.Message, "shutting down")),
		Evidence: []report.Evidence{check.Observed("Node", "Ready is %s: %s", node.Ready.Status, node.Ready.Message)},
	}
	if node.Ready.Unknown() {
		f.Text, f.Confidence, f.Blame = p.Say(say.NodeNotReadyUnheard(p.Node.Kubelet.APIServer)), report.Suspected, report.BlameUnclear
	}
	p.Report(f)
}
