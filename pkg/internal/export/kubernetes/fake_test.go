package kubernetes

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/custom"
	"github.com/nodetriage/nodetriage/pkg/internal/history"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// evidence is in every finding, and must never reach the API server.
const evidence = "hunter2"

// unreachable, as a refusal, fails the connection.
const unreachable = -1

// cluster is an API server in memory, with one Node, and the exporter that writes to it.
// Use it inside a synctest bubble: its methods return once the exporter is idle.
type cluster struct {
	t         *testing.T
	exporter  *Exporter
	stop      context.CancelFunc
	unwatched atomic.Bool
	// further are published with each report.
	further []custom.Status
	history history.Log

	mutex    sync.Mutex
	node     []byte
	events   []corev1.Event
	writes   []time.Time
	requests []time.Time
	// refusal, if set, is the status of every answer, with retryAfter as its header.
	refusal    int
	retryAfter string
	// forbidden, if set, is a text that no patch may have.
	forbidden string
}

func inCluster(t *testing.T, test func(*testing.T, *cluster)) {
	synctest.Test(t, func(t *testing.T) {
		c := &cluster{t: t, node: []byte(`{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1", "annotations": {"theirs": "kept"}},
			"status": {"conditions": [{"type": "Ready", "status": "True", "reason": "KubeletReady"}]}}`)}
		c.restart(true)
		test(t, c)
	})
}

func (c *cluster) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// restart replaces the exporter, as a new agent would.
func (c *cluster) restart(withCondition bool) {
	if c.stop != nil {
		c.stop()
	}
	codes, err := catalog.Load()
	c.must(err)
	client, err := kubeapi.NewClient(&rest.Config{Host: "http://127.0.0.1", Transport: c})
	c.must(err)
	var ctx context.Context
	ctx, c.stop = context.WithCancel(c.t.Context())
	c.exporter = New(Options{
		Client: client, Node: "n1", Codes: codes, Condition: withCondition, Log: slog.New(slog.DiscardHandler),
		Watched: func() bool { return !c.unwatched.Load() },
	})
	go c.exporter.Run(ctx)
	synctest.Wait()
}

// publish reports the findings every 5 s for the given time.
func (c *cluster) publish(lasts time.Duration, r *report.Report, nodePods ...pods.Pod) {
	// The engine decides this. Here any fault of a code that draining helps with will do.
	var drain *report.Finding
	if at := slices.IndexFunc(r.Findings, func(f report.Finding) bool {
		return f.Faulty() && f.SilencedUntil.IsZero() && c.exporter.Codes.Lookup(f.Code).Drain
	}); at >= 0 {
		drain = &r.Findings[at]
	}
	for end := time.Now().Add(lasts); time.Now().Before(end); time.Sleep(min(5*time.Second, lasts)) {
		c.history.Observe(r.Findings, time.Now())
		c.exporter.Publish(Update{Report: r, Drain: drain, Further: c.further, Pods: nodePods, History: c.history.Annotation()})
	}
	synctest.Wait()
}

// edit changes the Node as someone else would.
func (c *cluster) edit(change func(*corev1.Node)) {
	node := c.object()
	change(&node)
	encoded, err := json.Marshal(node)
	c.must(err)
	c.mutex.Lock()
	c.node = encoded
	c.mutex.Unlock()
	if !c.unwatched.Load() {
		c.exporter.Saw(&node)
	}
}

func (c *cluster) annotation(key string) string { return c.object().Annotations[key] }

func (c *cluster) refuse(status int, retryAfter string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.refusal, c.retryAfter, c.requests = status, retryAfter, nil
}

func (c *cluster) object() (node corev1.Node) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.must(json.Unmarshal(c.node, &node))
	return node
}

func (c *cluster) condition(kind corev1.NodeConditionType) corev1.NodeCondition {
	for _, condition := range c.object().Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.NodeCondition{}
}

// told returns the Events about one kind of object, as "reason: message".
func (c *cluster) told(kind string) (lines []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, event := range c.events {
		if event.InvolvedObject.Kind == kind {
			lines = append(lines, event.Reason+": "+event.Message)
		}
	}
	return lines
}

func (c *cluster) times(of *[]time.Time) []time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Clone(*of)
}

func (c *cluster) RoundTrip(request *http.Request) (*http.Response, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var body []byte
	if request.Body != nil {
		body, _ = io.ReadAll(request.Body) // it is in memory
	}
	if bytes.Contains(body, []byte(evidence)) {
		c.t.Errorf("evidence was sent: %q", body)
	}
	c.requests = append(c.requests, time.Now())
	status, answer, err := http.StatusOK, c.node, error(nil)
	switch call := request.Method + " " + request.URL.Path; {
	case c.refusal == unreachable:
		return nil, errors.New("connection refused")
	case c.refusal != 0:
		status, answer = c.refusal, nil
	case call == "GET /api/v1/nodes/n1":
	case c.forbidden != "" && request.Method == http.MethodPatch && bytes.Contains(body, []byte(c.forbidden)):
		status, answer = http.StatusForbidden, nil
	case call == "PATCH /api/v1/nodes/n1/status":
		err = c.merge(body)
		c.writes = append(c.writes, time.Now())
	case request.Method == http.MethodPost && strings.HasSuffix(call, "/events"):
		status, err = c.create(body)
		answer = nil
	default:
		err = errors.New("the agent's role does not allow " + call)
	}
	if err != nil {
		c.t.Error(err)
	}
	header := http.Header{"Content-Type": {"application/json"}, "Retry-After": {c.retryAfter}}
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(bytes.NewReader(answer))}, nil
}

// merge is as much of a strategic merge patch as the exporter uses. The end-to-end tests use the real one.
func (c *cluster) merge(body []byte) (err error) {
	var node, patch corev1.Node
	if err := errors.Join(json.Unmarshal(c.node, &node), json.Unmarshal(body, &patch)); err != nil {
		return err
	}
	maps.Copy(node.Annotations, patch.Annotations)
	for _, condition := range patch.Status.Conditions {
		node.Status.Conditions = slices.DeleteFunc(node.Status.Conditions, func(old corev1.NodeCondition) bool { return old.Type == condition.Type })
		if condition.Status != "" { // a removal has none
			node.Status.Conditions = append(node.Status.Conditions, condition)
		}
	}
	c.node, err = json.Marshal(node)
	return err
}

func (c *cluster) create(body []byte) (status int, err error) {
	var event corev1.Event
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(corev1.SchemeGroupVersion, &event)
	_, _, err = serializer.NewCodecFactory(scheme).UniversalDeserializer().Decode(body, nil, &event)
	if slices.ContainsFunc(c.events, func(old corev1.Event) bool { return old.Name == event.Name }) {
		return http.StatusConflict, err
	}
	c.events = append(c.events, event)
	return http.StatusCreated, err
}

func fault(code string, hurt ...pods.Pod) report.Finding {
	f := report.Finding{
		Code: code, Scope: report.ScopeNode, Severity: report.Critical, Confidence: report.Confirmed, Since: time.Unix(1e9, 0).UTC(),
		Blame:   report.BlameNode,
		Summary: "It is broken.", Fix: "Mend it:\n  mend --now", Evidence: []report.Evidence{{Source: "journal", Text: evidence}},
	}
	for _, pod := range hurt {
		f.Pods = append(f.Pods, pod.Key())
	}
	return f
}

func reportOf(findings ...report.Finding) *report.Report {
	r := &report.Report{Node: "n1", Verdict: report.VerdictHealthy, Complete: true, Findings: findings}
	if len(findings) > 0 {
		r.Verdict, r.Blame = report.VerdictNode, report.BlameNode
	}
	return r
}

func podIn(namespace, name string) pods.Pod {
	return pods.Pod{Namespace: namespace, Name: name, UID: name, DiskUID: name}
}

// podsFail is the report of a node that has no finding of its own.
func podsFail(blame report.Blame) *report.Report {
	f := fault("PodFailing")
	f.Scope, f.Blame = report.ScopeWorkload, blame
	return &report.Report{Node: "n1", Verdict: report.VerdictWorkload, Blame: blame, Complete: true, Findings: []report.Finding{f}}
}
