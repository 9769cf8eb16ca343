package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
)

// maxSuspects is how many replicas are looked into. Each costs a few requests.
const maxSuspects = 8

// workloadKind is a kind of controller, under the names that kubectl knows it by: singular, plural, short.
type workloadKind struct {
	group string
	names []string
}

func workloadKinds() []workloadKind {
	return []workloadKind{
		{"apps", []string{"deployment", "deployments", "deploy"}},
		{"apps", []string{"statefulset", "statefulsets", "sts"}},
		{"apps", []string{"daemonset", "daemonsets", "ds"}},
		{"batch", []string{"job", "jobs"}},
		{"batch", []string{"cronjob", "cronjobs", "cj"}},
	}
}

// kindNamed also takes a name as kubectl get -o name prints it, with its group. It returns nil for any other word.
func kindNamed(word string) *workloadKind {
	for _, kind := range workloadKinds() {
		if slices.Contains(kind.names, strings.TrimSuffix(strings.ToLower(word), "."+kind.group)) {
			return &kind
		}
	}
	return nil
}

// owns goes by the pod's own controller too, since a Job's pods may count as those of its CronJob.
func (k *workloadKind) owns(name string, pod *corev1.Pod, replica *fleet.Replica) bool {
	owner := metav1.GetControllerOfNoCopy(pod)
	return replica.Workload() == k.names[0]+"/"+name || owner != nil && strings.EqualFold(owner.Kind, k.names[0]) && owner.Name == name
}

// ofWorkload answers for the replica that fares worst.
func (q *inquiry) ofWorkload(ctx context.Context, kind *workloadKind, name string) (worst fleet.Answer, err error) {
	var replicas []fleet.Replica
	var failingOn []string
	if err := q.eachPod(ctx, query{namespace: q.namespace}, func(pod *corev1.Pod) {
		if replica := fleet.ReplicaOf(pod, q.now); kind.owns(name, pod, &replica) {
			if replicas = append(replicas, replica); replica.State != fleet.Good {
				failingOn = append(failingOn, replica.Node)
			}
		}
	}); err != nil {
		return worst, err
	}
	if len(replicas) == 0 {
		return worst, q.whyNoPods(ctx, kind, name)
	}
	slices.Sort(failingOn)
	_ = q.readNodes(ctx, slices.Compact(failingOn)) // these only order the suspects; the answer names what it lacks
	for _, suspect := range fleet.Suspects(replicas, q.known, maxSuspects) {
		pod, readErr := q.pod(ctx, q.namespace, suspect)
		if readErr != nil { // it may have gone since
			err = readErr
			continue
		}
		q.unseen = nil
		answer := q.answer(ctx, pod, slices.DeleteFunc(slices.Clone(replicas), func(r fleet.Replica) bool { return r.Name == suspect }))
		if worst.Verdict == "" || answer.IsWorseThan(&worst) {
			worst = answer
		}
	}
	if worst.Verdict != "" {
		err = nil
	}
	return worst, err
}

// whyNoPods says whether the workload exists, and what its controller has against making pods.
func (q *inquiry) whyNoPods(ctx context.Context, kind *workloadKind, name string) error {
	what := kind.names[0] + " " + q.namespace + "/" + name
	result := q.client.Get().AbsPath("/apis", kind.group, "v1/namespaces", q.namespace, kind.names[1], name).SetHeader("Accept", runtime.ContentTypeJSON).Do(ctx)
	if err := result.Error(); apierrors.IsNotFound(err) {
		return q.explain("read "+what, err)
	}
	var workload struct {
		Status struct {
			Conditions []struct{ Type, Status, Message string }
		}
	}
	body, _ := result.Raw()
	_ = json.Unmarshal(body, &workload) // without the right to read it, it has no conditions
	for _, c := range workload.Status.Conditions {
		if c.Status == string(corev1.ConditionTrue) && slices.Contains([]string{"ReplicaFailure", "Failed", "Suspended"}, c.Type) {
			return fmt.Errorf("%s has no pods: %s", what, c.Message)
		}
	}
	return fmt.Errorf("%s has no pods; if it should, its Events say why: kubectl -n %s describe %s %s", what, q.namespace, kind.names[0], name)
}
