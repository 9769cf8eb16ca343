package fleet

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/failure"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
)

const (
	// patience is how long a pod may take to start, to become ready, or to go after its grace period.
	patience = 2 * time.Minute
	// A container that runs between two crashes has not recovered before it has run this long.
	provenAfter = 5 * time.Minute
)

// Replica is how one pod fares.
type Replica struct {
	Name string `json:"name"`
	Node string `json:"node,omitempty"`
	// Revision is the hash of the template that it was made from.
	Revision string `json:"revision,omitempty"`
	State    State  `json:"state"`
	// Container is the one that fails, and ExitCode how it last ended.
	Container string `json:"container,omitempty"`
	ExitCode  *int   `json:"exitCode,omitempty"`
	// Detail is the state as a sentence.
	Detail string `json:"detail"`

	facts pods.Pod
	// slot is what only a pod that replaces this one has too: an Indexed Job's index, or a DaemonSet's node.
	slot string
	// failure is the stage that State stands for.
	failure failure.Failure
	// since is when it last became ready or unready, and sandboxed when it got the sandbox that it has.
	since, sandboxed time.Time
}

// State is a pod's trouble, as far as its status shows.
type State string

// The states. Every one after Settling is a failure.
const (
	Good          State = "good"
	Settling      State = "settling" // starting or stopping, and not yet late
	Unscheduled   State = "unscheduled"
	NotStarting   State = "not-starting"
	NoImage       State = "no-image"
	Misconfigured State = "misconfigured"
	Crashing      State = "crashing"
	OutOfMemory   State = "out-of-memory"
	Unready       State = "unready"
	Evicted       State = "evicted"
	NotStopping   State = "not-stopping"
)

// Failing reports whether the pod is in trouble.
func (r *Replica) Failing() bool { return r.State != Good && r.State != Settling }

// Workload names the pod's owner, such as deployment/web for every ReplicaSet of it, or the pod itself as pod/NAME.
func (r *Replica) Workload() string { return r.facts.Workload }

// ReplicaOf judges a pod by its status.
func ReplicaOf(pod *corev1.Pod, now time.Time) Replica {
	r := Replica{
		Name: word(pod.Name), Node: word(pod.Spec.NodeName), facts: pods.FromAPI(pod),
		Revision: word(cmp.Or(pod.Labels["pod-template-hash"], pod.Labels["controller-revision-hash"])),
	}
	if r.slot = pod.Annotations["batch.kubernetes.io/job-completion-index"]; r.facts.OfDaemonSet() {
		r.slot = r.Node
	}
	r.since = cmp.Or(condition(pod, corev1.PodReady).LastTransitionTime.Time, r.facts.Created)
	if sandbox := condition(pod, corev1.PodReadyToStartContainers); sandbox.Status == corev1.ConditionTrue {
		r.sandboxed = sandbox.LastTransitionTime.Time
	}
	var detail string
	r.State, detail = r.judge(pod, now)
	if stage := stateFailure(r.State); stage.Stage != "" && (r.failure.Stage == "" || r.State == NotStopping) {
		r.failure = stage
	}
	r.Detail = strings.TrimSpace(sentence(detail))
	return r
}

func (r *Replica) judge(pod *corev1.Pod, now time.Time) (State, string) {
	status, ready := &pod.Status, condition(pod, corev1.PodReady)
	r.failure, _ = failure.FromPod(pod)
	switch {
	case r.facts.Deleted && now.Sub(r.facts.Deadline) > patience:
		return NotStopping, "It is still there, long after its grace period ended."
	case r.facts.Deleted:
		return Settling, "It is being deleted."
	case status.Phase == corev1.PodSucceeded:
		return Good, "It has completed."
	case r.failure.Stage == failure.Scheduling:
		return Unscheduled, "It has no node. " + condition(pod, corev1.PodScheduled).Message
	case r.failure.Stage != "":
		return Evicted, fmt.Sprintf("The kubelet ended or refused it (%s). %s", status.Reason, status.Message)
	}
	for i := range r.facts.Containers {
		c := &r.facts.Containers[i]
		if state, detail := r.judgeContainer(c, now); state != Good {
			r.Container = word(c.Name)
			r.failure, _ = failure.FromContainer(&r.facts, c)
			return state, "Container " + c.Name + " " + detail
		}
	}
	switch {
	case ready.Status == corev1.ConditionTrue:
		return Good, "It is running and ready."
	case status.Phase == corev1.PodFailed:
		return Crashing, "It has failed. " + status.Message
	case now.Sub(r.since) < patience:
		return Settling, "It is not ready yet."
	case r.Node == "":
		return Unscheduled, "No scheduler has given it a node."
	case r.runs():
		return Unready, "It runs, but is not ready."
	default:
		return NotStarting, "Its containers have not started."
	}
}

func (r *Replica) judgeContainer(c *pods.Container, now time.Time) (State, string) {
	if c.LacksImage() {
		return NoImage, fmt.Sprintf("cannot get its image (%s). %s", c.Waiting, c.Message)
	}
	switch c.Waiting {
	case "CreateContainerConfigError":
		return Misconfigured, "cannot be created as its spec describes it. " + c.Message
	case "CreateContainerError", "RunContainerError":
		return NotStarting, fmt.Sprintf("cannot be started (%s). %s", c.Waiting, c.Message)
	}
	switch last := c.Last; {
	case last == nil,
		last.Code == 0 && (c.RunsOnce || !r.facts.Restarts),
		// A reboot restarts every container once.
		c.Running && (c.Restarts < 2 || now.Sub(c.Started) > provenAfter || last.Finished.Sub(last.Started) > 2*provenAfter):
		return Good, ""
	case last.Reason == "OOMKilled":
		return OutOfMemory, "was killed for lack of memory."
	default:
		r.ExitCode = &last.Code
		return Crashing, fmt.Sprintf("exited with code %d. %s", last.Code, last.Message)
	}
}

// stateFailure returns the failure of a state for which the status has no details.
func stateFailure(state State) failure.Failure {
	return map[State]failure.Failure{
		Unscheduled: {Stage: failure.Scheduling, Manner: failure.Error},
		Crashing:    {Stage: failure.Running, Manner: failure.Exit, Component: failure.Component{Kind: failure.Workload}},
		Unready:     {Stage: failure.Running, Manner: failure.Probe, Component: failure.Component{Kind: failure.Workload}},
		NotStopping: {Stage: failure.Stopping, Manner: failure.Stalled},
	}[state]
}

func (r *Replica) runs() bool {
	for i := range r.facts.Containers {
		if r.facts.Containers[i].Running {
			return true
		}
	}
	return false
}

func (r *Replica) container() pods.Container {
	for _, c := range r.facts.Containers {
		if c.Name == r.Container {
			return c
		}
	}
	return pods.Container{}
}

func (r *Replica) exited(code int) bool { return r.ExitCode != nil && *r.ExitCode == code }

func (r *Replica) failsLike(other *Replica) bool {
	return r.State == other.State && (other.ExitCode == nil || r.exited(*other.ExitCode))
}
