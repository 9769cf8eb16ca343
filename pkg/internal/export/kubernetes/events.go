package kubernetes

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/flowcontrol"

	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	maxPodsTold = 20 // for each finding
	// A pod is told again before its Event expires, after an hour, and sooner only if the answer changed.
	retellSame, retellChanged = 45 * time.Minute, time.Minute
	// eventBurst Events may be sent at once, then one every ten seconds.
	eventBurst, eventsPerSecond = 30, 0.1
)

// recorder sends Events within a budget. client-go's own would drop those over
// its budget for good; here a pod that was not told is tried at the next Report.
type recorder struct {
	*Options
	nodeBudget, podBudget flowcontrol.PassiveRateLimiter
	told                  map[podFinding]telling
	// unwritten are the findings of the site's own codes that wait for the next write to the Node.
	unwritten []report.Finding
	// After a failure, no pod is told before resume. The Node's writes do not wait for that.
	backoff wait.Backoff
	resume  time.Time
}

type podFinding struct{ podUID, code string }

type telling struct {
	message string
	at      time.Time
}

func newRecorder(options *Options) recorder {
	return recorder{
		Options: options, told: map[podFinding]telling{}, backoff: kubeapi.Backoff(),
		nodeBudget: flowcontrol.NewTokenBucketPassiveRateLimiter(eventsPerSecond, eventBurst),
		podBudget:  flowcontrol.NewTokenBucketPassiveRateLimiter(eventsPerSecond, eventBurst),
	}
}

func (r *recorder) tellPods(ctx context.Context, result *report.Report, nodePods []pods.Pod) {
	now := time.Now()
	if now.Before(r.resume) {
		return
	}
	for key, told := range r.told {
		if now.Sub(told.at) > retellSame || !slices.ContainsFunc(nodePods, func(pod pods.Pod) bool { return pod.UID == key.podUID }) {
			delete(r.told, key)
		}
	}
	handled := map[podFinding]bool{}
	for i := range result.Findings {
		f := &result.Findings[i]
		for _, name := range f.Pods[:min(len(f.Pods), maxPodsTold)] {
			at := slices.IndexFunc(nodePods, func(pod pods.Pod) bool { return pod.Key() == name })
			if at < 0 || handled[podFinding{nodePods[at].UID, f.Code}] {
				continue
			}
			pod := &nodePods[at]
			key, message := podFinding{pod.UID, f.Code}, podMessage(f, result, pod, nodePods)
			handled[key] = true
			occasion := now.Truncate(retellSame)
			if told, known := r.told[key]; known {
				if saysTheSame(told.message, message) || now.Sub(told.at) < retellChanged {
					continue
				}
				occasion = now // an answer that comes back must again be the latest Event
			}
			// A static pod's Events are found by the UID of its directory.
			about := corev1.ObjectReference{APIVersion: "v1", Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name, UID: types.UID(pod.DiskUID)}
			if !r.podBudget.TryAccept() || !r.send(ctx, &corev1.Event{InvolvedObject: about, Type: corev1.EventTypeWarning, Reason: f.Code, Message: message}, occasion) {
				return
			}
			r.told[key] = telling{message, now}
		}
	}
}

// send names the Event for its content, so that a restarted agent does not repeat itself.
// It reports false if it is worth trying again.
func (r *recorder) send(ctx context.Context, event *corev1.Event, occasion time.Time) bool {
	about, hash, now := &event.InvolvedObject, fnv.New64a(), metav1.Now()
	_, _ = fmt.Fprint(hash, about.UID, event.Reason, event.Message, occasion.Unix())
	event.Name = fmt.Sprintf("%s.%x", strings.TrimRight(about.Name[:min(len(about.Name), 200)], ".-"), hash.Sum64())
	event.Namespace, event.Message = cmp.Or(about.Namespace, metav1.NamespaceDefault), safetext.Cut(event.Message, maxMessage)
	event.Source, event.FirstTimestamp, event.LastTimestamp, event.Count = corev1.EventSource{Component: kubeapi.EventSource, Host: r.Node}, now, now, 1
	err := r.Client.Post().Namespace(event.Namespace).Resource("events").MaxRetries(0).Timeout(requestTimeout).Body(event).Do(ctx).Error()
	if err != nil && !apierrors.IsAlreadyExists(err) {
		r.Log.Warn("cannot send an Event", "reason", event.Reason, "error", kubeapi.Brief(err))
	}
	// A namespace that is being deleted refuses new Events for good.
	if err == nil || apierrors.IsAlreadyExists(err) || apierrors.IsForbidden(err) || apierrors.IsNotFound(err) || apierrors.IsInvalid(err) {
		r.backoff = kubeapi.Backoff()
		return true
	}
	r.resume = time.Now().Add(retryDelay(&r.backoff, err))
	return false
}
