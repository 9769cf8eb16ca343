package kubernetes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/report"
)

const (
	// rereadEvery is how often the Node is read while it cannot be watched.
	rereadEvery = 10 * time.Minute
	// renewEvery is how often a Node that is not Ready is told that its findings are current.
	renewEvery     = time.Minute
	requestTimeout = 15 * time.Second
)

// Options say where and what to export.
type Options struct {
	Client *rest.RESTClient
	Node   string
	Codes  *catalog.Catalog
	// Condition false removes the condition from the Node.
	Condition bool
	// Watched reports whether Saw is being told of each change to the Node.
	Watched func() bool
	Log     *slog.Logger
}

// Exporter keeps a Node in step with the latest Report.
type Exporter struct {
	Options
	restored chan Left
	latest   atomic.Pointer[published]
	// seen is the Node as it was last watched, until that has been taken in.
	seen atomic.Pointer[onNode]
	err  atomic.Pointer[error]
	// wake tells of a new Report or a new version of the Node, and registered only of the second.
	wake, registered chan struct{}
	events           recorder
	pace             pace

	node onNode
	// reread is when the Node is next read if it is not watched, and zero before the first read.
	reread time.Time
	// doubted says that node may be wrong.
	doubted bool
	// unsure says that the latest patch failed, and may have been applied.
	unsure bool
	// contested are the further conditions that another program has been seen to write.
	contested []string
}

// Left is what an earlier agent left on the Node.
type Left struct {
	Findings []report.Finding
	// Drained is the code for which the condition is set, or "".
	Drained string
	// History is the value of that annotation.
	History string
}

// Update is all that a diagnosis has for the Node.
type Update struct {
	Report *report.Report
	// Drain is the finding that sets the condition, and HeldBack one that would but for a silence. Either may be nil.
	Drain, HeldBack *report.Finding
	Further         []custom.Status
	Pods            []pods.Pod
	// History is the value of that annotation.
	History  string
	Versions kubeapi.Versions
}

type published struct {
	Update
	at time.Time
}

// New returns an Exporter that is idle until Run.
func New(options Options) *Exporter {
	e := &Exporter{
		Options: options, restored: make(chan Left, 1), wake: make(chan struct{}, 1), registered: make(chan struct{}, 1),
		events: newRecorder(&options), pace: newPace(), doubted: true,
	}
	e.err.Store(new(errors.New("the Node has not been read yet")))
	return e
}

// Err returns why the Node may not say what the latest Report does, or nil.
func (e *Exporter) Err() error { return *e.err.Load() }

// Restored yields once, when the Node has first been read.
func (e *Exporter) Restored() <-chan Left { return e.restored }

// Publish never waits. Nothing that the update refers to may change afterwards.
func (e *Exporter) Publish(update Update) {
	e.latest.Store(&published{update, time.Now()})
	notify(e.wake)
}

// Saw hands over a version of the Node, and never waits.
func (e *Exporter) Saw(node *corev1.Node) {
	e.seen.Store(new(stored(node)))
	notify(e.wake)
	notify(e.registered)
}

func notify(waiter chan<- struct{}) {
	select {
	case waiter <- struct{}{}:
	default:
	}
}

// Run exports until ctx ends.
func (e *Exporter) Run(ctx context.Context) {
	backoff, failing := kubeapi.Backoff(), false
	for {
		again, err := e.sync(ctx)
		e.err.Store(&err)
		if err != nil {
			if !failing && ctx.Err() == nil {
				e.Log.Warn("cannot update the Node; will keep trying", "error", err)
			}
			failing = true
			var registered <-chan struct{}
			if apierrors.IsNotFound(err) {
				registered = e.registered
			}
			select {
			case <-ctx.Done():
				return
			case <-registered:
			case <-time.After(retryDelay(&backoff, err)):
			}
			continue
		}
		backoff, failing = kubeapi.Backoff(), false
		select {
		case <-ctx.Done():
			return
		case <-e.wake:
		case <-time.After(again):
		}
	}
}

// retryDelay is the next step of a back-off, or longer if the API server asked for that.
func retryDelay(backoff *wait.Backoff, err error) time.Duration {
	seconds, _ := apierrors.SuggestsClientDelay(err)
	return max(backoff.Step(), min(time.Duration(seconds)*time.Second, rereadEvery))
}

// sync does what is due, and says when more will be.
func (e *Exporter) sync(ctx context.Context) (again time.Duration, err error) {
	// A watch may lag behind our own write, so only a read can show that someone else has changed our part.
	if seen := e.seen.Swap(nil); seen != nil {
		e.node.ready, e.doubted = seen.ready, e.doubted || !seen.equal(e.node.status)
	}
	if e.doubted || !e.Watched() && !time.Now().Before(e.reread) {
		if err := e.read(ctx); err != nil {
			return 0, err
		}
	}
	latest := e.latest.Load()
	if latest == nil {
		return rereadEvery, nil
	}
	again, err = e.write(ctx, latest)
	e.events.tellBrief(ctx, latest.Report, e.node.status)
	e.events.tellPods(ctx, latest.Report, latest.Pods)
	return again, err
}

func (e *Exporter) read(ctx context.Context) error {
	var node corev1.Node
	if err := e.Client.Get().Resource("nodes").Name(e.Node).MaxRetries(0).Timeout(requestTimeout).Do(ctx).Into(&node); err != nil {
		return fmt.Errorf("read Node %s: %w", e.Node, kubeapi.Brief(err))
	}
	e.warnOfOtherWriter(furtherOn(&node))
	e.node, e.doubted = stored(&node), false
	if e.reread.IsZero() {
		e.restored <- Left{Findings: e.node.decoded().Findings, Drained: e.node.drained(), History: e.node.history}
	}
	e.reread = time.Now().Add(wait.Jitter(rereadEvery, 0.5))
	return nil
}

func (e *Exporter) write(ctx context.Context, latest *published) (again time.Duration, err error) {
	now, before, next := time.Now(), e.node, e.node
	wanted := statusOf(&latest.Update, e.Condition)
	wanted.versions = cmp.Or(wanted.versions, before.versions)
	wanted.further.dateFrom(before.further, now)
	if again = e.pace.wait(now, before.status, wanted); again == 0 {
		next.status, again = wanted, rereadEvery
	}
	if next.condition.status != before.condition.status {
		next.transition = now
	}
	// The agent's pod is unready on such a Node, so this alone shows that the agent lives. A stuck one must not renew it.
	switch {
	case next.ready || len(next.decoded().Findings) == 0:
		next.renewed = time.Time{}
	case next.equal(wanted) && now.Sub(latest.at) < renewEvery && (now.Sub(next.renewed).Abs() >= renewEvery || !wanted.equal(before.status)):
		next.renewed = now
	}
	err = e.patch(ctx, &next, latest, now)
	// An admission policy that lacks a further condition must not keep the verdict off the Node.
	if apierrors.IsForbidden(err) && !next.further.equal(before.further) {
		next.further = before.further
		err = errors.Join(err, e.patch(ctx, &next, latest, now))
	}
	return again, err
}

// patch makes the Node as next says, unless it is so already.
func (e *Exporter) patch(ctx context.Context, next *onNode, latest *published, now time.Time) error {
	before := e.node
	changed := !next.equal(before.status)
	if !changed && next.renewed.Equal(before.renewed) {
		return nil
	}
	// The status subresource takes annotations too, so this is one write and needs one permission.
	err := e.Client.Patch(types.StrategicMergePatchType).Resource("nodes").Name(e.Node).SubResource("status").
		MaxRetries(0).Timeout(requestTimeout).Body(next.patch(&before, now)).Do(ctx).Error()
	if e.unsure = err != nil; err != nil {
		e.doubted = true // it may have been applied all the same
		return fmt.Errorf("patch Node %s: %w", e.Node, kubeapi.Brief(err))
	}
	if e.node = *next; changed {
		e.pace.wrote(time.Now(), before.status, next.status)
		e.events.tellWrite(ctx, before.status, next.status, latest.Report)
	}
	return nil
}

// warnOfOtherWriter says so once for each further condition that is not as it was left.
func (e *Exporter) warnOfOtherWriter(found further) {
	for kind, left := range e.node.further {
		if c := found[kind]; c.status != "" && c.condition != left.condition && !e.unsure && !slices.Contains(e.contested, kind) {
			e.contested = append(e.contested, kind)
			e.Log.Warn("another program writes this condition too; keep it in only one of them", "type", kind)
		}
	}
}
