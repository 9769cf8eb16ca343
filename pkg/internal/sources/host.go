package sources

import (
	"cmp"
	"context"
	"errors"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/bpf-free-probes/limits"
	"github.com/nodetriage/nodetriage/bpf-free-probes/memory"
	"github.com/nodetriage/nodetriage/bpf-free-probes/network"
	"github.com/nodetriage/nodetriage/bpf-free-probes/storage"
	"github.com/nodetriage/nodetriage/pkg/internal/ownnode"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// errNoKubelet means that the machine does not look like a Kubernetes node.
var errNoKubelet = errors.New("no kubelet found: no process, unit or configuration file of one")

func daemonsSource(o *Options) Source {
	reader := daemons.NewReader(o.Root)
	read := func(ctx context.Context) (daemons.Facts, error) {
		facts, err := reader.Read(ctx)
		if err == nil && facts.Distribution == "" {
			err = errNoKubelet
		}
		return facts, err
	}
	return Spec[daemons.Facts]{
		Key: Daemons, Every: fast,
		Read: func(*Options, *snapshot.Snapshot) Reader[daemons.Facts] { return read },
		Report: func(o *Options, r *snapshot.Reading[daemons.Facts]) []report.Source {
			entries := []report.Source{Status("daemons", r.Err)}
			if r.Value.HasUnits() && o.Root.Live() {
				entries = append(entries, Status("units", r.Value.UnitsError))
			}
			if err := cmp.Or(r.Value.SettingsError, r.Value.Runtime.ConfigError); err != nil {
				entries = append(entries, Status("settings", err))
			}
			return entries
		},
	}
}

func podsSource() Source {
	return Spec[[]pods.Pod]{Key: Pods, Every: fast, Needs: after(Daemons), Read: func(o *Options, _ *snapshot.Snapshot) Reader[[]pods.Pod] { return o.Pods }}
}

func ownNodeSource() Source {
	return Spec[ownnode.Facts]{Key: OwnNode, Every: fast, Needs: after(Daemons), Read: func(o *Options, _ *snapshot.Snapshot) Reader[ownnode.Facts] { return o.OwnNode }}
}

func limitsSource() Source {
	return Spec[limits.Facts]{
		Key: Limits, Every: fast, Needs: after(Daemons),
		// Before Linux 6.2, counting descriptors means listing them.
		Stretch: func(facts *limits.Facts) (cost int) {
			for _, descriptors := range facts.Processes {
				cost += int(min(descriptors.Used/100_000, 12))
			}
			return cost
		},
		Read: func(o *Options, s *snapshot.Snapshot) Reader[limits.Facts] {
			var pids []int
			for _, daemon := range Daemons.In(s).Value.All() {
				if daemon.PID != 0 {
					pids = append(pids, daemon.PID)
				}
			}
			return func(context.Context) (limits.Facts, error) { return limits.Read(o.Root, pids) }
		},
	}
}

func censusSource(o *Options) Source {
	// A sosreport has /proc without descriptors, which would count as none.
	_, noDescriptors := o.Root.Stat("/proc/1/fd")
	return Spec[limits.Census]{
		Key: Census, PartOf: string(Limits), Every: 2 * medium, Costly: true, Patience: longestInterval, Needs: after(Daemons),
		Stretch: func(c *limits.Census) int { return c.Cost / 1500 },
		Read: func(o *Options, _ *snapshot.Snapshot) Reader[limits.Census] {
			if !o.Root.Live() && noDescriptors != nil {
				return nil
			}
			return func(context.Context) (limits.Census, error) { return limits.TakeCensus(o.Root) }
		},
	}
}

func memorySource() Source {
	return Spec[snapshot.Memory]{Key: Memory, Every: medium, Needs: after(Containers), Read: func(o *Options, s *snapshot.Snapshot) Reader[snapshot.Memory] {
		// A copy has no exits to say whether the pods' cgroups are worth reading.
		suspect := o.Mode == snapshot.Saved || busError(&Containers.In(s).Value)
		return func(context.Context) (m snapshot.Memory, err error) {
			if m.Facts, err = memory.Read(o.Root); suspect && (m.HugePages > 0 || !m.PoolKnown) {
				m.Hugetlb = memory.ReadPodHugetlb(o.Root)
			}
			return m, err
		}
	}}
}

func networkSource() Source {
	return Spec[network.Facts]{
		Key: Network, Every: medium, Needs: after(Daemons), Stretch: func(f *network.Facts) int { return len(f.Routes) / 500 },
		Read: func(o *Options, s *snapshot.Snapshot) Reader[network.Facts] {
			dir := Daemons.In(s).Value.Runtime.NetworkDir
			return func(context.Context) (network.Facts, error) { return network.ReadWith(o.Root, dir) }
		},
	}
}

func storageSource() Source {
	return Spec[[]storage.Filesystem]{Key: Storage, Every: medium, Needs: after(Daemons), Read: func(o *Options, s *snapshot.Snapshot) Reader[[]storage.Filesystem] {
		if !isRunning(o, s) {
			return nil
		}
		node := &Daemons.In(s).Value
		dirs := []string{node.Kubelet.RootDir, node.Runtime.RootDir, "/var/log/pods", "/run/containerd"}
		return func(context.Context) ([]storage.Filesystem, error) { return storage.Read(o.Root, dirs) }
	}}
}

// HostName returns what a node calls itself, or "".
func HostName(root *host.Root) string {
	for _, file := range []string{"/etc/hostname", "/proc/sys/kernel/hostname"} {
		if lines, _ := root.Lines(file); len(lines) > 0 {
			return lines[0].Text
		}
	}
	return ""
}
