//go:build e2e && linux

package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

// agentsToken holds the shipped RBAC and admission policy to what docs/security.md promises.
func agentsToken(n *harness.Node) {
	n.Apply("{apiVersion: v1, kind: Node, metadata: {name: worker-2}}")
	n.Sh("kubectl annotate node " + harness.Name + " example.test/owner=platform")
	token := n.Sh("cat /proc/" + harness.AgentPID + "/root/var/run/secrets/kubernetes.io/serviceaccount/token")

	const (
		own        = "/nodes/" + harness.Name + "/status"
		annotation = `{"metadata":{"annotations":{"nodetriage.io/verdict":"node"}}}`
	)
	for _, write := range []struct{ name, path, patch, refusal string }{
		{"its annotation", own, annotation, ""},
		{"removing its annotation", own, `{"metadata":{"annotations":{"nodetriage.io/verdict":null}}}`, ""},
		{"its condition", own, `{"status":{"conditions":[{"type":"NodeTriageProblem","status":"True"}]}}`, ""},
		{"removing its condition", own, `{"status":{"conditions":[{"type":"NodeTriageProblem","$patch":"delete"}]}}`, ""},
		{"another Node", "/nodes/worker-2/status", annotation, "only to the Node that its pod runs on"},
		{"a label", own, `{"metadata":{"labels":{"example.test/pool":"gpu"}}}`, "no metadata but annotations"},
		{"removing every label", own, `{"metadata":{"labels":null}}`, "no metadata but annotations"},
		{"a finalizer", own, `{"metadata":{"finalizers":["example.test/keep"]}}`, "no metadata but annotations"},
		{"an owner", own, `{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"Node","name":"x","uid":"1"}]}}`, "no metadata but annotations"},
		{"another's annotation", own, `{"metadata":{"annotations":{"example.test/owner":"me"}}}`, "only annotations under"},
		{"removing another's annotation", own, `{"metadata":{"annotations":{"example.test/owner":null}}}`, "only annotations under"},
		{"a silence", own, `{"metadata":{"annotations":{"silence.nodetriage.io/DNSLoop":"2999-01-01T00:00:00Z"}}}`, "only annotations under"},
		{"a silence, on the Node itself", "/nodes/" + harness.Name, `{"metadata":{"annotations":{"silence.nodetriage.io/DNSLoop":"2999-01-01T00:00:00Z"}}}`, "cannot patch resource"},
		{"the Ready condition", own, `{"status":{"conditions":[{"type":"Ready","status":"False"}]}}`, "only the condition"},
		{"removing the Ready condition", own, `{"status":{"conditions":[{"type":"Ready","$patch":"delete"}]}}`, "only the condition"},
		{"the capacity", own, `{"status":{"capacity":{"cpu":"999"}}}`, "no status but conditions"},
		{"the spec", "/nodes/" + harness.Name, `{"spec":{"unschedulable":true}}`, "cannot patch resource"},
	} {
		n.Run(write.name, func(n *harness.Node) {
			err := n.TryPatch(token, write.path, write.patch)
			if write.refusal == "" {
				n.Check("it is allowed", err)
				return
			}
			refused, ok := errors.AsType[*harness.StatusError](err)
			if !ok || refused.Code != http.StatusForbidden || !strings.Contains(refused.Body, write.refusal) {
				n.Fatalf("want a refusal saying %q, got %v", write.refusal, err)
			}
		})
	}
}

// admission tries what GKE and OpenShift ask before they admit the agent's pods. The test node limits its priority class as GKE does.
func admission(n *harness.Node) {
	const try = "kubectl -n %s run trial --image=" + harness.Busybox + ` --dry-run=server --overrides='{"spec": {"priorityClassName": "system-node-critical"}}'`
	n.Sh(fmt.Sprintf(try, "nodetriage"))
	if _, err := n.TrySh(fmt.Sprintf(try, "default")); err == nil || !strings.Contains(err.Error(), "insufficient quota") {
		n.Fatalf("a namespace without the quota gives %v", err)
	}
	for constraints, want := range map[string]string{"privileged": "true", "anyuid": "false"} {
		n.WriteFile("/root/review.yaml", "---\n"+`{apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, spec: {user: "system:serviceaccount:nodetriage:nodetriage",
  resourceAttributes: {namespace: nodetriage, verb: use, group: security.openshift.io, resource: securitycontextconstraints, name: `+constraints+`}}}`)
		if got := n.Sh("kubectl create -f /root/review.yaml -o jsonpath='{.status.allowed}'"); got != want {
			n.Fatalf("whether the agent may use %s: got %s", constraints, got)
		}
	}
}
