package changes

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host/hosttest"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/ownnode"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/stamps"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const nodeFiles = `
-- etc/systemd/system/kubelet.service --
[Service]
EnvironmentFile=-/etc/site/kubelet.env
ExecStart=/opt/kube/kubelet --config-dir=/etc/kubelet.d
-- etc/site/kubelet.env --
TOKEN=hunter2
-- var/lib/kubelet/config.yaml --
maxPods: 110
-- etc/containerd/config.toml --
imports = ["conf.d/*.toml"]
-- etc/cni/net.d/10-bridge.conflist --
{}
-- run/systemd/resolve/stub-resolv.conf --
nameserver 127.0.0.53
-- run/systemd/resolve/resolv.conf --
nameserver 192.0.2.53
`

// node has real files, whose times are the kernel's. So the tests move the diagnosis in time, and never the files.
type node struct {
	*hosttest.Node
	t       *testing.T
	tracker *Tracker
	daemons daemons.Facts
	own     ownnode.Facts
	pods    []pods.Pod
	ahead   time.Duration
}

// newNode returns a node whose files were written as it booted, a moment ago.
func newNode(t *testing.T) *node {
	booted := time.Now().Add(-time.Second)
	n := &node{Node: hosttest.New(t, nodeFiles), t: t}
	n.Link("etc/resolv.conf", "/run/systemd/resolve/resolv.conf")
	n.daemons = daemons.Facts{Distribution: "kubeadm", Booted: booted}
	n.daemons.Kubelet = daemons.Kubelet{
		Daemon: daemons.Daemon{Name: "kubelet", PID: 10, Started: booted, Unit: daemons.Unit{Name: "kubelet.service"}}, ConfigFile: "/var/lib/kubelet/config.yaml",
	}
	n.daemons.Runtime = daemons.Runtime{Daemon: daemons.Daemon{Name: "containerd", PID: 11, Started: booted}, ConfigFile: "/etc/containerd/config.toml"}
	n.tracker = NewTracker(n.Root)
	n.describe()
	n.awaitFileClock()
	return n
}

// awaitFileClock returns once a file that is written gets a later time than now. That clock ticks only every few milliseconds.
func (n *node) awaitFileClock() {
	for now := time.Now(); !stamps.Read(n.Root, "/tick", stamps.Stamp{}).At.After(now); {
		n.Write("tick", "")
	}
}

func (n *node) now() time.Time { return time.Now().Add(n.ahead) }

func (n *node) describe(findings ...report.Finding) []report.Finding {
	s := &snapshot.Snapshot{Now: n.now()}
	sources.Daemons.Put(s, snapshot.Read(n.daemons))
	sources.OwnNode.Put(s, snapshot.Read(n.own))
	sources.Pods.Put(s, snapshot.Read(n.pods))
	n.tracker.Describe(n.t.Context(), s, findings)
	for n.tracker.files.scanned.IsZero() { // a busy machine has outlasted the wait for the files
		n.tracker.Describe(n.t.Context(), s, findings)
	}
	return findings
}

func words(f report.Finding) (all []string) {
	for _, change := range f.Changes {
		all = append(all, change.String())
	}
	slices.Sort(all)
	return all
}

// expect raises a finding now.
func (n *node) expect(want ...string) report.Finding {
	n.t.Helper()
	f := n.describe(report.Finding{Code: "Fault", Subject: n.now().String(), Since: n.now()})[0]
	if slices.Sort(want); !slices.Equal(words(f), want) {
		n.t.Errorf("got %q, want %q", words(f), want)
	}
	return f
}

const booted = "the node booted"

func TestEachKindOfFile(t *testing.T) {
	for _, name := range []string{
		"var/lib/kubelet/config.yaml", "etc/kubelet.d/10-new.conf", "etc/systemd/system/kubelet.service.d/20.conf", "etc/site/kubelet.env", "opt/kube/kubelet",
		"var/lib/kubelet/kubeadm-flags.env", "etc/containerd/conf.d/nvidia.toml", "etc/containerd/certs.d/registry.test/hosts.toml", "usr/sbin/runc",
		"etc/cni/net.d/05-other.conf", "opt/cni/bin/bridge", "etc/systemd/resolved.conf.d/local.conf",
	} {
		t.Run(name, func(t *testing.T) {
			n := newNode(t)
			n.Write(name, "hunter2")
			if f := n.expect(booted, "/"+name+" changed"); strings.Contains(fmt.Sprint(f.Changes), "hunter2") {
				t.Errorf("it quotes the file: %+v", f.Changes)
			}
		})
	}
}

func TestWhatCountsAsAChangeOfAFile(t *testing.T) {
	n := newNode(t)
	n.Write("var/lib/kubelet/config.yaml", "maxPods: 110\n")
	n.Write("etc/cni/net.d/calico-kubeconfig", "a new token")
	n.Write("etc/motd", "")
	n.expect(booted)

	n.Remove("etc/cni/net.d/10-bridge.conflist")
	n.Link("etc/resolv.conf", "/run/systemd/resolve/stub-resolv.conf")
	n.Write("opt/cni/bin/bridge", "from a package")
	if err := os.Chtimes(filepath.Join(n.Dir, "opt/cni/bin/bridge"), time.Unix(1e9, 0), time.Unix(1e9, 0)); err != nil {
		t.Fatal(err)
	}
	n.expect(booted, "/etc/cni/net.d/10-bridge.conflist was removed", "/etc/resolv.conf changed", "/opt/cni/bin/bridge changed")
	n.ahead = window + time.Minute
	n.expect()
}

func TestAnOldEditCountsWhenItsDaemonIsRestarted(t *testing.T) {
	n := newNode(t)
	n.Write("var/lib/kubelet/config.yaml", "maxPods: many")
	n.Write("etc/containerd/config.toml", "version = 2")
	n.ahead = 72 * time.Hour
	n.expect()
	n.daemons.Kubelet.PID = 0 // it never comes up
	n.expect("/var/lib/kubelet/config.yaml changed")
	n.daemons.Kubelet.PID, n.daemons.Kubelet.Started = 12, n.now()
	n.expect("/var/lib/kubelet/config.yaml changed", "kubelet restarted")
}

func TestAnUpgradeIsSeenAcrossTheReboot(t *testing.T) {
	n := newNode(t)
	n.own = ownnode.Facts{
		Created: n.now().Add(-time.Hour), Recorded: kubeapi.Versions{Kernel: "6.1", Kubelet: "v1.33.4", Runtime: "1.7.2"}, Versions: kubeapi.Versions{Kernel: "6.8", Kubelet: "v1.34.3"},
	}
	n.tracker = NewTracker(n.Root)
	f := n.expect("the node rebooted", "the kernel went from 6.1 to 6.8", "kubelet went from v1.33.4 to v1.34.3")
	if got := n.tracker.Versions(); got != (kubeapi.Versions{Kernel: "6.8", Kubelet: "v1.34.3", Runtime: "1.7.2"}) {
		t.Errorf("it would record %+v", got)
	}
	n.own.Recorded, n.tracker = n.tracker.Versions(), NewTracker(n.Root)
	n.tracker.Restore([]report.Finding{f})
	if again := n.describe(report.Finding{Code: f.Code, Subject: f.Subject, Since: f.Since})[0]; !slices.Equal(again.Changes, f.Changes) {
		t.Errorf("the next agent lists %q", words(again))
	}
}

func TestTheListStaysAsItWas(t *testing.T) {
	n := newNode(t)
	n.ahead = window + time.Minute
	n.pods = []pods.Pod{
		{Namespace: "kube-system", Name: "cni-1", Workload: "daemonset/cni", Created: n.now()},
		{Namespace: "shop", Name: "web-1", Workload: "deployment/web", Created: n.now()},
		{Namespace: "nodetriage", Name: "agent", Workload: "daemonset/nodetriage", Agent: true, Created: n.now()},
	}
	f := n.expect("new DaemonSet pod kube-system/cni-1")
	for range 3 {
		n.ahead += time.Hour
		n.pods, n.daemons.Runtime.PID, n.daemons.Runtime.Started = nil, n.daemons.Runtime.PID+10, n.now()
		if later := n.describe(report.Finding{Code: f.Code, Subject: f.Subject, Since: f.Since})[0]; !slices.Equal(later.Changes, f.Changes) {
			t.Errorf("%v later it lists %q", n.ahead, words(later))
		}
	}
}

func TestATenantsDaemonSetsCrowdOutNothing(t *testing.T) {
	n := newNode(t)
	n.Write("etc/containerd/config.toml", "version = 2")
	for i := range 200 {
		n.pods = append(n.pods, pods.Pod{Namespace: "t", Name: fmt.Sprint(i), Workload: "daemonset/d", Created: n.now().Add(time.Duration(i) * time.Second)})
	}
	n.ahead = 5 * time.Minute
	n.expect(booted, "/etc/containerd/config.toml changed", "new DaemonSet pod t/197", "new DaemonSet pod t/198", "new DaemonSet pod t/199")
}
