package checks_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/bpf-free-probes/storage"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/ownnode"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/inspect"
	"github.com/nodetriage/nodetriage/pkg/internal/probes/reach"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
)

func worked(address string, now reach.Outcome) snapshot.Sign {
	return snapshot.Sign{Result: reach.Result{Address: address, Outcome: now}, Worked: true}
}

func neverWorked(address string, now reach.Outcome) snapshot.Sign {
	return snapshot.Sign{Result: reach.Result{Address: address, Outcome: now}}
}

func withReadyNode(t *testing.T) *timeline {
	n := newTimeline(t)
	n.OwnNode = snapshot.Read(ownnode.Facts{Ready: ownnode.Condition{Status: corev1.ConditionTrue}, WasReady: true})
	return n
}

func TestVitalSigns(t *testing.T) {
	const service, direct, proxy, dns = "10.96.0.1:443", "192.0.2.1:6443", "127.0.0.1:10256", "10.96.0.10:53"
	for name, test := range map[string]struct {
		vitals snapshot.Vitals
		want   string
	}{
		"no kube-proxy, and no route from the host": {snapshot.Vitals{
			Service: neverWorked(service, reach.Silent), APIServer: worked(direct, reach.Answered), Proxy: neverWorked(proxy, reach.Refused), ClusterDNS: neverWorked(dns, reach.Silent),
		}, "verdict healthy"},
		"the API server is away":       {snapshot.Vitals{Service: worked(service, reach.Refused), APIServer: neverWorked(direct, reach.Refused), Proxy: worked(proxy, reach.Unhealthy)}, ""},
		"Services fail, and so DNS":    {snapshot.Vitals{Service: worked(service, reach.Silent), APIServer: worked(direct, reach.Answered), ClusterDNS: worked(dns, reach.Silent)}, "finding ServicesUnreachable confirmed"},
		"only kube-proxy has stopped":  {snapshot.Vitals{Service: worked(service, reach.Answered), Proxy: worked(proxy, reach.Refused)}, "finding ServicesUnreachable suspected"},
		"DNS is silent, maybe for all": {snapshot.Vitals{ClusterDNS: worked(dns, reach.Silent)}, "finding ClusterDNSUnreachable suspected blame:unclear"},
		"the firewall blocks DNS":      {snapshot.Vitals{ClusterDNS: worked(dns, reach.Blocked)}, "finding ClusterDNSUnreachable confirmed blame:node"},
		"DNS has no pod":               {snapshot.Vitals{ClusterDNS: worked(dns, reach.Refused)}, "finding ClusterDNSDown blame:cluster \n verdict workload"},
		"the port is blocked":          {snapshot.Vitals{KubeletPort: worked("192.0.2.2:10250", reach.Silent)}, "finding KubeletPortUnreachable confirmed"},
		"there is no certificate":      {snapshot.Vitals{KubeletPort: neverWorked("192.0.2.2:10250", reach.Unhealthy)}, "finding KubeletPortUnreachable suspected \n fix csr"},
		"the kubelet hangs": {snapshot.Vitals{
			KubeletHealth: worked("127.0.0.1:10248", reach.Silent), KubeletPort: worked("192.0.2.2:10250", reach.Silent),
		}, "finding KubeletUnresponsive suspected"},
	} {
		t.Run(name, func(t *testing.T) {
			n := withReadyNode(t)
			n.Vitals = snapshot.Read(test.vitals)
			n.hold(10 * time.Second).expect()
			n.after(2 * time.Minute).expect(test.want)
			n.Vitals = snapshot.Read(snapshot.Vitals{})
			n.after(time.Second).expect("verdict healthy")
		})
	}
}

func TestAnOpenFindingShowsANewAgentThatASignHasWorked(t *testing.T) {
	n := withReadyNode(t)
	n.Vitals = snapshot.Read(snapshot.Vitals{Service: worked("10.96.0.1:443", reach.Silent), APIServer: worked("192.0.2.1:6443", reach.Answered)})
	n.hold(time.Minute).restartAgent()
	n.Vitals.Value.Service.Worked = false
	n.after(time.Second).expect("finding ServicesUnreachable confirmed")
}

func TestANodeThatIsNotReadyIsNeverHealthy(t *testing.T) {
	n := withReadyNode(t)
	n.OwnNode.Value.Ready = ownnode.Condition{Status: corev1.ConditionFalse, Message: "CSINode is not yet initialized"}
	n.hold(90*time.Second).expect("finding NodeNotReady confirmed", "summary CSINode")
	n.OwnNode.Value.Ready = ownnode.Condition{Status: corev1.ConditionUnknown}
	n.after(time.Second).expect("finding NodeNotReady suspected blame:unclear")
	n.Daemons.Value.Kubelet.State = 'T'
	n.hold(time.Minute).expect("finding KubeletUnresponsive confirmed", "fix kill -CONT 100")
}

func TestADiskIsFullAtTheKubeletsOwnThreshold(t *testing.T) {
	n := withReadyNode(t)
	uid := n.addPod("shop/filler-0")
	n.Daemons.Value.Kubelet.Eviction = map[string][]daemons.Setting{"nodefs.available": {{Value: "20%"}}}
	disk := storage.Filesystem{Dir: "/var/lib/kubelet", Capacity: 100 << 30}
	disk.Bytes.Used, disk.Bytes.Free, disk.Inodes.Used, disk.Inodes.Free = 85<<30, 15<<30, 1000, 1<<20
	n.Storage = snapshot.Read([]storage.Filesystem{disk})
	n.DiskUse = snapshot.Read(map[string]snapshot.DiskUse{uid: {EmptyDirs: inspect.Size{Bytes: 60 << 30}}})
	n.hold(time.Minute).expect("verdict healthy") // removing unused images may be enough
	n.OwnNode.Value.DiskPressure.Status = corev1.ConditionTrue
	n.staysQuiet(time.Minute).expect("finding DiskFull warning", "# the kubelet may evict that pod alone")
	evicted := n.pod(n.addPod("shop/web-0"))
	evicted.Finished, evicted.End = true, &pods.End{Reason: "Evicted", Message: "The node was low on resource: ephemeral-storage.", At: n.Now}
	n.after(5*time.Second).expect("finding DiskFull critical confirmed", "summary nodefs.available<20%", "summary pod shop/filler-0 takes the most")
	n.after(10 * time.Minute).expect("finding DiskFull critical")
	n.expectDrain("") // it would fill the next node too

	n.DiskUse.Value = nil
	n.hold(3 * time.Minute).expectDrain("DiskFull")
}

func TestWhyAProbeFails(t *testing.T) {
	for name, test := range map[string]struct {
		signs    snapshot.PodSigns
		pressure float64
		want     string
	}{
		"by itself":                 {snapshot.PodSigns{Waited: 0.1}, 0, "finding PodNotReady suspected"},
		"by itself, on a busy node": {snapshot.PodSigns{Waited: 0.1}, 80, "finding PodNotReady suspected"},
		"its own limit":             {snapshot.PodSigns{Waited: 0.9, Throttled: 0.9}, 80, "finding PodThrottled"},
		"a neighbour":               {snapshot.PodSigns{Waited: 0.9}, 80, "finding NodeOverloaded suspected \n summary pod batch/hog-0 takes the most"},
		"no reply":                  {snapshot.PodSigns{Waited: 0.1, NoUDPReply: true}, 0, "finding PodTrafficUnanswered blame:unclear \n verdict workload"},
	} {
		t.Run(name, func(t *testing.T) {
			n := withReadyNode(t)
			n.failProbes(test.signs, "shop/web-0")
			n.Memory.Value.Pressure = map[string]float64{"cpu": test.pressure}
			n.Ailing.Value.Rates = map[host.Owner]snapshot.Rate{{PodUID: n.addPod("batch/hog-0")}: {CPU: 4}}
			n.after(time.Minute).after(time.Minute).expect(test.want)
		})
	}
}

func TestWhoTakesWhatTheOthersLack(t *testing.T) {
	for name, test := range map[string]struct {
		lack func(*timeline)
		want string
	}{
		"MemoryPressure": {func(n *timeline) { n.OwnNode.Value.MemoryPressure.Status = corev1.ConditionTrue }, "finding NodePressure warning \n summary pod batch/cache-0 takes"},
		"PIDPressure":    {func(n *timeline) { n.OwnNode.Value.PIDPressure.Status = corev1.ConditionTrue }, "finding NodePressure warning \n summary pod batch/forks-0 takes"},
		"waits for memory": {func(n *timeline) {
			n.failProbes(snapshot.PodSigns{}, "shop/web-0")
			n.Memory.Value.Pressure = map[string]float64{"memory": 20}
		}, "finding NodeOverloaded suspected \n summary wait for memory, of which pod batch/cache-0 takes"},
		"waits for the disk": {func(n *timeline) {
			n.failProbes(snapshot.PodSigns{}, "shop/web-0")
			n.Memory.Value.Pressure = map[string]float64{"io": 50}
		}, "finding NodeOverloaded suspected \n summary wait for the disk, of which backup.service takes"},
	} {
		t.Run(name, func(t *testing.T) {
			n := withReadyNode(t)
			test.lack(n)
			n.Ailing.Value.Rates = map[host.Owner]snapshot.Rate{
				{PodUID: n.addPod("batch/cache-0")}: {Memory: 8 << 30, Tasks: 10, Disk: 1 << 20},
				{PodUID: n.addPod("batch/forks-0")}: {Memory: 1 << 30, Tasks: 9000},
				{Unit: "backup.service"}:            {Memory: 1 << 20, Tasks: 2, Disk: 200 << 20},
			}
			n.after(time.Minute).after(time.Minute).expect(test.want)
		})
	}
}

func TestAKubeletThatGoesByAnotherName(t *testing.T) {
	const refused = `"Unable to register node with API server" err="nodes \"ip-1\" is forbidden: node \"worker\" is not allowed to modify node \"ip-1\"" node="ip-1"`
	n := withReadyNode(t)
	n.repeat(time.Minute, catalog.Kubelet, refused).expect() // the Node does not bear it out
	n.OwnNode.Value.Ready = ownnode.Condition{Status: corev1.ConditionUnknown}
	n.repeat(2*time.Minute, catalog.Kubelet, refused).expect("finding NodeNotReady confirmed blame:node", "summary calls this node ip-1", "fix back to worker")
	n.OwnNode.Value.Ready, n.Logs.Err = ownnode.Condition{Status: corev1.ConditionTrue}, errBlind
	n.after(time.Second).expect()
}

// The agent reads a calm node less often, so a check's own timers must not count as trouble.
func TestASoundNodeIsCalmUntilAPodFails(t *testing.T) {
	n := newTimeline(t)
	uid := n.addPod("shop/web")
	if n.hold(time.Minute); !n.state.IsCalm() {
		t.Error("a sound node is not calm")
	}
	n.pod(uid).Ready, n.pod(uid).Containers = false, []pods.Container{{Name: "app", Waiting: "CreateContainerConfigError", Message: `secret "a" not found`}}
	if n.after(time.Second); n.state.IsCalm() {
		t.Error("it is calm while a pod fails")
	}
}
