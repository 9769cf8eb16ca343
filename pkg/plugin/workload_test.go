package plugin

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func (f *fakeAPI) addOwned(kind, owner, name string, age time.Duration) *corev1.Pod {
	pod := f.addPod("shop", name, "")
	pod.OwnerReferences, pod.CreationTimestamp = []metav1.OwnerReference{{Kind: kind, Name: owner, Controller: new(true)}}, metav1.NewTime(now().Add(-age))
	return pod
}

func TestAWorkloadsAnswerIsThatOfItsWorstReplica(t *testing.T) {
	api := exit135OnSomeNodes(3)
	for i := range 2 * maxSuspects {
		api.addNode(fmt.Sprint("a", i), "nodetriage", report.VerdictHealthy)
		api.addReplica("web", "r1", fmt.Sprint("a", i), 1)
	}
	api.addNode("z", "nodetriage", report.VerdictNode, dnsLoop())
	api.addReplica("web", "r1", "z", 1)
	api.events = []corev1.Event{{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop"}, InvolvedObject: corev1.ObjectReference{UID: "uid"},
		Source: corev1.EventSource{Component: "nodetriage", Host: "z"}, Reason: "DNSLoop", Message: "It is node z. It loops.",
	}}
	want := api.run(t, "why web-z -o json").stdout
	for _, name := range []string{"deployment/web", "deploy/web", "deployment.apps/web", "Deployments/web -n shop"} {
		api.run(t, "why -o json "+name).is(exit.Fault, want)
	}
	api.run(t, "why deployment/web-admin").prints(exit.Sound, "shop/web-admin-big1: It is not failing.")
}

func TestEachKindOfWorkload(t *testing.T) {
	api := new(fakeAPI)
	api.addOwned("StatefulSet", "db", "db-0", 0)
	api.addOwned("DaemonSet", "db", "db-x7d2n", 0)
	api.addOwned("Job", "db-29012345", "db-29012345-k8s2p", 0)
	for name, pod := range map[string]string{"sts/db": "db-0", "daemonset/db": "db-x7d2n", "job/db-29012345": "db-29012345-k8s2p", "cronjob/db": "db-29012345-k8s2p"} {
		api.run(t, "why "+name).prints(exit.Sound, "shop/"+pod+":")
	}
}

func TestAFailedTryCountsUntilALaterOneDoesWell(t *testing.T) {
	api := new(fakeAPI)
	api.addOwned("Job", "load", "first", time.Hour).Status = corev1.PodStatus{Phase: corev1.PodFailed}
	api.run(t, "why job/load").prints(exit.Sound, "shop/first:", "It has failed.")
	api.addOwned("Job", "load", "second", time.Minute).Status = corev1.PodStatus{Phase: corev1.PodSucceeded}
	api.run(t, "why job/load").prints(exit.Sound, "shop/second: It is not failing.", "first - - crashing")
}

func TestAPodInANamespaceNamedLikeAKindWins(t *testing.T) {
	api := new(fakeAPI)
	api.addOwned("Job", "load", "load-1", 0)
	api.addPod("job", "load", "")
	api.run(t, "why job/load").prints(exit.Sound, "job/load: It is not failing.")
	api.run(t, "why -n shop job/load").prints(exit.Sound, "shop/load-1:")
	api.refuse = map[string]int{"GET /api/v1/namespaces/job/": http.StatusForbidden}
	api.run(t, "why job/load").prints(exit.Sound, "shop/load-1:")
}

func TestAWorkloadWithoutPods(t *testing.T) {
	const path = "/apis/apps/v1/namespaces/shop/deployments/"
	api := &fakeAPI{others: map[string]string{
		path + "none": `{"status": {}}`, path + "web": `{"status": {"conditions": [{"type": "ReplicaFailure", "status": "True", "message": "exceeded quota"}]}}`,
	}}
	api.run(t, "why deployment/web").refuses(exit.CannotTell, "deployment shop/web has no pods: exceeded quota")
	api.run(t, "why deployment/none").refuses(exit.CannotTell, "kubectl -n shop describe deployment none")
}

func TestAPodThatRanBesideAFailedOneDoesNotReplaceIt(t *testing.T) {
	for name, change := range map[string]func(failed, good *corev1.Pod){
		"started together": func(failed, good *corev1.Pod) { good.CreationTimestamp = failed.CreationTimestamp },
		"started before it failed": func(failed, _ *corev1.Pod) {
			failed.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{
				Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, FinishedAt: metav1.NewTime(now())},
			}}}
		},
		"of another index": func(_, good *corev1.Pod) {
			good.Annotations = map[string]string{"batch.kubernetes.io/job-completion-index": "2"}
		},
	} {
		t.Run(name, func(t *testing.T) {
			api := new(fakeAPI)
			api.addOwned("Job", "load", "failed", time.Hour).Status = corev1.PodStatus{Phase: corev1.PodFailed}
			api.addOwned("Job", "load", "good", time.Minute).Status = corev1.PodStatus{Phase: corev1.PodSucceeded}
			change(&api.pods[0], &api.pods[1])
			if o := api.run(t, "why job/load"); !strings.HasPrefix(o.stdout, "shop/failed:") {
				t.Errorf("got %+v", o)
			}
		})
	}
}
