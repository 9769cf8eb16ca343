package sources

import (
	"context"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/cgroups"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/reach"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/traffic"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
)

const (
	// maxAiling bounds the pods that are measured, and maxPerWorkload keeps one workload from taking every place.
	maxAiling, maxPerWorkload = 30, 3
	// discardPort is closed in any pod, so that a try reaches no app.
	discardPort = "9"
)

// ailingSource measures the pods that crash or are not ready, and what the others take while the node is short.
func ailingSource() Source {
	var m meter
	return Spec[snapshot.Ailing]{
		Key: Ailing, PartOf: string(Memory), Every: medium, Transient: true, Needs: after(Pods, Memory, OwnNode, Network),
		Stretch: func(a *snapshot.Ailing) int { return min(len(a.Pods)/10, 2) },
		Read: func(o *Options, s *snapshot.Snapshot) Reader[snapshot.Ailing] {
			ailing, node := ailingPods(s), &OwnNode.In(s).Value
			short := node.MemoryPressure.True() || node.PIDPressure.True() || len(ailing) > 0 && len(Memory.In(s).Value.Contended()) > 0
			if len(ailing) == 0 && !short || !isWatchable(o, s) || !Network.In(s).OK() {
				return nil
			}
			return func(ctx context.Context) (snapshot.Ailing, error) { return m.measure(ctx, o.Root, ailing, short), nil }
		},
	}
}

func ailingPods(s *snapshot.Snapshot) (ailing []*pods.Pod) {
	const lastCrash, starting = 6 * time.Minute, 20 * time.Second
	listed, perWorkload := Pods.In(s).Value, map[[2]string]int{}
	for i := range listed {
		pod := &listed[i]
		ails := func(c pods.Container) bool {
			return c.Running && !c.Ready && s.Now.Sub(c.Started) > starting || c.Restarts > 0 && c.Last != nil && s.Now.Sub(c.Last.Finished) < lastCrash
		}
		if !pod.Deleted && !pod.Finished && len(ailing) < maxAiling && slices.ContainsFunc(pod.Containers, ails) {
			workload := [2]string{pod.Namespace, pod.Workload}
			if perWorkload[workload]++; perWorkload[workload] <= maxPerWorkload {
				ailing = append(ailing, pod)
			}
		}
	}
	return ailing
}

// meter turns counters into rates.
type meter struct {
	at    time.Time
	pods  map[string]*podMeter
	usage map[host.Owner]cgroups.Usage
}

type podMeter struct {
	snapshot.PodSigns
	throttling cgroups.Throttling
	scheduling cgroups.Scheduling
	traffic    traffic.Counters
	// latest is the last reading, and beforeRun the last one before the latest restart.
	latest, beforeRun traffic.Counters
	restarts          int
	// replied is the first reading that has the latest UDP reply. asks says that most of what it had sent until then was answered.
	replied traffic.Counters
	asks    bool
}

func (m *meter) measure(ctx context.Context, root *host.Root, ailing []*pods.Pod, short bool) snapshot.Ailing {
	before, tree := *m, cgroups.Find(root)
	*m = meter{at: time.Now(), pods: map[string]*podMeter{}, usage: map[host.Owner]cgroups.Usage{}}
	if m.at.Sub(before.at) > 2*slow {
		before = meter{}
	}
	result := snapshot.Ailing{Pods: map[string]snapshot.PodSigns{}}
	if short {
		result.Rates = m.rates(tree, &before)
	}
	var tries sync.WaitGroup
	for _, pod := range ailing {
		pm := before.pods[pod.DiskUID]
		if pm == nil {
			pm = &podMeter{PodSigns: snapshot.PodSigns{Waited: -1}}
		}
		m.pods[pod.DiskUID] = pm
		if group := tree.Groups[host.Owner{PodUID: pod.DiskUID}]; group != "" {
			pids := tree.PIDs(group)
			pm.Tasks, pm.Memory = tree.TaskCeiling(group), tree.MemoryCeiling(group)
			pm.measureCPU(tree.Throttling(group), tree.Scheduling(pids))
			if len(pids) > 0 && !pod.HostNetwork {
				pm.measureTraffic(root, slices.Min(pids), restarts(pod)) // most likely the sandbox's, which outlasts the others
			}
			if len(pod.HostPorts) > 0 {
				pm.Rival = traffic.ListenerOn(root, pod.HostPorts, pids, pm.Rival)
			}
		}
		if pod.IP != "" && !pod.HostNetwork && slices.ContainsFunc(pod.Containers, func(c pods.Container) bool { return c.Probe != "" || c.Warmup > 0 }) {
			tries.Go(func() { pm.FromNode = reach.TCP(ctx, net.JoinHostPort(pod.IP, discardPort)) })
		}
	}
	tries.Wait()
	for uid, pm := range m.pods {
		result.Pods[uid] = pm.PodSigns
	}
	return result
}

func (m *meter) rates(tree *cgroups.Tree, before *meter) map[host.Owner]snapshot.Rate {
	rates, seconds := map[host.Owner]snapshot.Rate{}, m.at.Sub(before.at).Seconds()
	for owner, group := range tree.Groups {
		now := tree.Usage(group)
		rate := snapshot.Rate{Memory: float64(now.Memory), Tasks: float64(now.Tasks)}
		if then, known := before.usage[owner]; known {
			rate.CPU, rate.Disk = (now.CPU-then.CPU).Seconds()/seconds, (float64(now.DiskBytes)-float64(then.DiskBytes))/seconds
		}
		m.usage[owner], rates[owner] = now, rate
	}
	return rates
}

// measureCPU takes a counter that has fallen to be a new container's.
func (m *podMeter) measureCPU(throttling cgroups.Throttling, scheduling cgroups.Scheduling) {
	const fewPeriods, littleTime, enoughCPU = 10, 20 * time.Millisecond, 500 * time.Millisecond
	if throttling.Periods < m.throttling.Periods || throttling.Throttled < m.throttling.Throttled {
		m.throttling = cgroups.Throttling{}
	}
	if periods := throttling.Periods - m.throttling.Periods; periods >= fewPeriods {
		m.Throttled, m.throttling = float64(throttling.Throttled-m.throttling.Throttled)/float64(periods), throttling
	}
	if scheduling.Ran < m.scheduling.Ran || scheduling.Waited < m.scheduling.Waited {
		m.scheduling = cgroups.Scheduling{}
	}
	// A probe's own process ends unseen, so threads that hardly ran do not show that the pod gets the CPU.
	if ran, waited := scheduling.Ran-m.scheduling.Ran, scheduling.Waited-m.scheduling.Waited; waited >= max(3*ran, littleTime) || ran >= enoughCPU {
		m.Waited, m.scheduling = float64(waited)/float64(ran+waited), scheduling
	}
}

func restarts(pod *pods.Pod) (total int) {
	for i := range pod.Containers {
		total += pod.Containers[i].Restarts
	}
	return total
}

func (m *podMeter) measureTraffic(root *host.Root, pid, restarts int) {
	now, err := traffic.Read(root, pid)
	if err != nil {
		return // the process has ended
	}
	if m.judgeTraffic(now, restarts); m.NoTCPReply && m.Awaited == "" {
		m.Awaited = traffic.Awaited(root, pid)
	}
}

func (m *podMeter) judgeTraffic(now traffic.Counters, restarts int) {
	// A program that looks up names only as it starts gets fewer than manyReplies.
	const fewQueries, manyReplies = 4, 12
	if now.UDPSent < m.latest.UDPSent || now.TCPOpened < m.latest.TCPOpened { // a new sandbox
		m.traffic, m.latest, m.beforeRun, m.replied, m.asks = traffic.Counters{}, traffic.Counters{}, traffic.Counters{}, traffic.Counters{}, false
	}
	if restarts != m.restarts {
		m.beforeRun, m.restarts = m.latest, restarts
	}
	if now.UDPReceived != m.replied.UDPReceived {
		m.replied, m.asks = now, now.UDPReceived >= manyReplies && 2*now.UDPReceived >= now.UDPSent
	}
	m.Rejected, m.latest = now.Unreachable > 0, now
	// Metrics are sent with no reply. So a whole run is judged, since a program that starts looks up names, unless
	// what the pod sent used to be answered. One query may be on its way.
	if m.asks && now.UDPSent-m.replied.UDPSent >= fewQueries {
		m.NoUDPReply = true
	} else if received := now.UDPReceived > m.beforeRun.UDPReceived; received || now.UDPSent-m.beforeRun.UDPSent >= 2 {
		m.NoUDPReply = !received
	}
	// These counters stay behind until there is enough to judge.
	if opened, retried := now.TCPOpened-m.traffic.TCPOpened, now.TCPRetried-m.traffic.TCPRetried; opened >= 2 || retried >= 2 {
		m.NoTCPReply, m.traffic = retried >= max(opened-1, 1), now
	}
}
