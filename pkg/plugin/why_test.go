package plugin

import (
	"fmt"
	"net/http"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// addReplica adds a Deployment's pod, which crashes unless code is 0.
func (f *fakeAPI) addReplica(deployment, revision, node string, code int32) {
	pod := f.addPod("shop", deployment+"-"+node, node)
	pod.Labels["pod-template-hash"] = revision
	pod.OwnerReferences = []metav1.OwnerReference{{Kind: "ReplicaSet", Name: deployment + "-" + revision, Controller: new(true)}}
	if code != 0 {
		pod.Status = corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "app", State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code}}}}}
	}
}

func exit135OnSomeNodes(goodNodes int) *fakeAPI {
	api := new(fakeAPI)
	for i, name := range []string{"big1", "big2"} {
		api.addNode(name, "nodetriage", report.VerdictHealthy).Status.Capacity = corev1.ResourceList{"hugepages-2Mi": resource.MustParse("2Gi")}
		api.addReplica("web", fmt.Sprint("r", i), name, 135)
	}
	for i := range goodNodes {
		api.addNode(fmt.Sprint("small", i), "nodetriage", report.VerdictHealthy)
		api.addReplica("web", "r1", fmt.Sprint("small", i), 0)
	}
	api.addReplica("web-admin", "r1", "big1", 0)
	return api
}

func TestWhyShowsWhatTheFailingNodesHave(t *testing.T) {
	exit135OnSomeNodes(1).run(t, "why web-big1").is(exit.Fault, `
shop/web-big1: It may be node big1.
  It fails at the running stage.
  Container app exited with code 135.

HugePagesSIGBUS (node, suspected)
  Container app died of SIGBUS (exit code 135), probably by touching this node's
  2Mi huge pages, which the pod has not requested.
  Fix       Do one of these:
            - request hugepages-2Mi in the pod's resources;
            - turn huge pages off in the app (PostgreSQL: huge_pages=off; PHP:
              opcache.huge_code_pages=0);
            - upgrade the kubelet to 1.29 or later, with which such programs
              fall back to ordinary pages;
            - if nothing needs the pool, set vm.nr_hugepages=0 and restart the
              kubelet.

deployment/web fails only on big1, big2, and is good on small0.

DIFFERENCE   FAILING NODES   GOOD NODES
huge pages   2Mi             none

POD          NODE     REVISION   STATE
web-big1     big1     r0         crashing (exit 135)
web-big2     big2     r1         crashing (exit 135)
web-small0   small0   r1         good
`)
	exit135OnSomeNodes(1).run(t, "why web-big1 -o json").prints(exit.Fault, `{ "schemaVersion": 1, "namespace": "shop", "workload": "deployment/web", "pod": {`,
		`"verdict": "at-risk", "blame": "node", "stage": "running", "causes": [ { "code": "HugePagesSIGBUS", "scope": "node", "confidence": "suspected", "blame": "node", "stage": "running", "basis": "node"`,
		`"differences": [ { "trait": "hugePages", "failing": [ "2Mi" ], "good": [ "none" ] } ]`)
}

func TestWhyListsTheNodesOfALargeWorkload(t *testing.T) {
	api := exit135OnSomeNodes(100)
	api.run(t, "why web-big1").prints(exit.Fault, "huge pages 2Mi none", "and 94 more, which -o wide shows")
	if len(api.requests) > 6 {
		t.Errorf("it took %d requests", len(api.requests))
	}
}

func TestWhySaysWhatItCouldNotSee(t *testing.T) {
	api := new(fakeAPI)
	api.addNode("n1", "nodetriage", report.VerdictNode, dnsLoop())
	api.addReplica("dns", "r1", "n1", 1)
	api.events = []corev1.Event{{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop"}, InvolvedObject: corev1.ObjectReference{UID: "uid"},
		Source: corev1.EventSource{Component: "nodetriage", Host: "n1"}, Reason: "DNSLoop", Message: "It is node n1. It loops. As the Event has it.",
	}}
	api.run(t, "why dns-n1").prints(exit.Fault, "It is node n1.", "systemctl restart kubelet")

	api.refuse = map[string]int{"GET /api/v1/nodes": http.StatusForbidden}
	api.run(t, "why dns-n1").prints(exit.Fault, "It is node n1.", "As the Event has it.", "Not seen node n1 and its findings: you have no right")

	api.refuse["GET /api/v1/namespaces/shop/events"] = http.StatusForbidden
	api.run(t, "why dns-n1").prints(exit.CannotTell, "It is unclear", "exited with code 1", "the pod's Events: you have no right")
}
