//go:build e2e && linux

package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/report"
	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

func TestDaemons(t *testing.T) {
	n := harness.Boot(t)
	n.Install()
	_ = n.Run("forgeries", func(n *harness.Node) { n.Crowded(func() { forgeries(n) }) }) &&
		n.Run("containerd restarts, then an exit storm", restartAndStorm) &&
		n.Run("containerd is stopped", stoppedRuntime) &&
		n.Run("an unknown kubelet flag", unknownFlag) &&
		n.Run("the condition is switched off", conditionOff)
}

// storm runs containers for 10 s, as fast as containerd can, and prints how many ended.
// A small machine manages far fewer than the 100 a second of the unit tests.
const storm = `
mkdir -p /srv/storm/proc /srv/storm/sys /srv/storm/dev /srv/storm/run
cp "$(command -v busybox)" /srv/storm/sh
end=$(($(date +%s) + 10))
for worker in 1 2 3 4 5 6; do
  (
    i=0
    while [ $(date +%s) -lt $end ]; do
      i=$((i + 1))
      ctr -n k8s.io run --rm --null-io --rootfs /srv/storm storm-$worker-$i /sh -c 'exit 7' || echo $?
    done
  ) &
done | grep -cx 7
`

func exits(n *harness.Node) (total int, err error) {
	samples, err := n.Metrics("container_exits_total", nil)
	for _, sample := range samples {
		total += int(sample.Value)
	}
	return total, err
}

func restartAndStorm(n *harness.Node) {
	n.Throughout("there is no node finding", n.NoFinding(harness.Labels{"scope": "node"}), func() {
		n.Sh("systemctl restart containerd")
		graceOver := time.Now().Add(40 * time.Second) // a runtime that is taken for down is reported after 30
		// containerd replays no events, so the storm must not begin before the agent is back.
		n.Eventually("an exit is seen again", seesAnExit(n))

		before, err := exits(n)
		n.Check("exits are counted", err)
		ended, err := strconv.Atoi(n.Sh(storm))
		n.Check("the storm ran", err)
		n.Eventually(fmt.Sprintf("all %d exits, %.0f a second, are counted", ended, float64(ended)/10), func() error {
			now, err := exits(n)
			if err == nil && now-before < ended {
				err = fmt.Errorf("%d are", now-before)
			}
			return err
		})
		n.Logf("the agent's %s", n.Sh("grep VmHWM /proc/"+harness.AgentPID+"/status"))
		time.Sleep(time.Until(graceOver))
	})
	n.ExpectRecovery()
}

// seesAnExit ends one more container each time that it is asked.
func seesAnExit(n *harness.Node) func() error {
	time.Sleep(10 * time.Second) // for the exits from before the restart to be counted
	before, err := exits(n)
	n.Check("exits are counted", err)
	return func() error {
		_, runErr := n.TrySh("ctr -n k8s.io run --rm --null-io " + harness.Busybox + " probe-$$ true")
		now, err := exits(n)
		if now > before {
			return nil
		}
		return cmp.Or(runErr, err, fmt.Errorf("the count is still %d", now))
	}
}

func stoppedRuntime(n *harness.Node) {
	answers := func() error {
		_, err := n.Metrics("verdict", nil)
		return err
	}
	n.Throughout("the metrics are served", answers, func() {
		n.Sh("kill -STOP $(systemctl show -P MainPID containerd)")
		finding := n.Expect(harness.Want{Code: "RuntimeTimeouts", Severity: report.Critical, Facts: []string{"containerd", "stopped"}})
		n.ExpectCondition(corev1.ConditionTrue, "RuntimeTimeouts")
		n.ExpectEvent("node", "RuntimeTimeouts", "kill -CONT")
		n.Fix(harness.Commands(finding))
		n.Eventually("it clears", n.NoFinding(nil))
	})
}

// giveKubeletAnUnknownFlag returns the file that does so.
func giveKubeletAnUnknownFlag(n *harness.Node) (dropIn string) {
	dropIn = "/etc/systemd/system/kubelet.service.d/upgrade.conf"
	n.WriteFile(dropIn, "[Service]\nExecStart=\nExecStart=/usr/local/bin/kubelet --config=/etc/kubernetes/kubelet.yaml --network-plugin=cni\n")
	n.Sh("systemctl daemon-reload; systemctl restart kubelet")
	return dropIn
}

func unknownFlag(n *harness.Node) {
	dropIn := giveKubeletAnUnknownFlag(n)
	n.Eventually("the metrics show the cause", n.HasFinding(harness.Labels{"code": "KubeletConfigInvalid"}))
	n.Eventually("the metrics show the flapping", n.HasFinding(harness.Labels{"code": "ServiceFlapping"}))
	n.Logf("%s", n.Expect(harness.Want{Code: "KubeletConfigInvalid", Facts: []string{"--network-plugin"}}).Fix)
	n.Eventually("the annotation gives it as the cause of the flapping", func() error {
		a, err := n.Annotation()
		explained := func(f report.Finding) bool {
			return f.Code == "ServiceFlapping" && f.CausedBy == "KubeletConfigInvalid"
		}
		if err == nil && !slices.ContainsFunc(a.Findings, explained) {
			err = fmt.Errorf("it has %+v", a.Findings)
		}
		return err
	})
	// One rollout can break every kubelet in this way.
	n.Check("it asks for no drain", n.NotToBeDrained())
	n.ExpectEvent("node", "RuntimeTimeoutsCleared")

	n.Throughout("the flapping keeps its cause", func() error {
		r, err := n.Report()
		if slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Code == "ServiceFlapping" && f.CausedBy == "" }) {
			return fmt.Errorf("the findings are %+v", r.Findings)
		}
		return err
	}, func() {
		n.Sh("rm " + dropIn + "; systemctl daemon-reload; systemctl restart kubelet")
		n.Eventually("it clears", n.NoFinding(nil))
	})
	n.Sh("systemctl restart kubelet")
	n.Stays("a planned restart does not bring it back", 10*time.Second, n.NoFinding(nil))
	n.Check("the agent never restarted", n.AgentNeverRestarted())
}

const switchOff = `
kubectl -n nodetriage create configmap settings --from-literal='config.yaml=condition: false'
kubectl -n nodetriage patch daemonset nodetriage --type=json -p '[
  {"op": "add", "path": "/spec/template/spec/volumes/-", "value": {"name": "settings", "configMap": {"name": "settings"}}},
  {"op": "add", "path": "/spec/template/spec/containers/0/volumeMounts/-", "value": {"name": "settings", "mountPath": "/settings"}},
  {"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": "--config=/settings/config.yaml"}]'
`

func conditionOff(n *harness.Node) {
	// The kubelet would put its conditions back at once, but under a new transition time.
	kubelets := func() (conditions []string, err error) {
		node, err := n.Object()
		for _, c := range node.Status.Conditions {
			if c.Type != report.ConditionType {
				conditions = append(conditions, fmt.Sprint(c.Type, c.Status, c.Reason, c.LastTransitionTime))
			}
		}
		return conditions, err
	}
	n.Sh("kubectl wait --for=condition=Ready node/" + harness.Name + " --timeout=3m")
	before, err := kubelets()
	n.Check("the Node is read", err)
	n.Sh(switchOff)
	n.ExpectCondition("", "")
	n.ExpectVerdict(report.VerdictHealthy)
	if after, err := kubelets(); len(before) == 0 || !slices.Equal(before, after) {
		n.Fatalf("the kubelet's conditions were %q and are %q (%v)", before, after, err)
	}
}
