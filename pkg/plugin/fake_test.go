package plugin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/nodetriage/nodetriage/pkg/report"
)

// fakeAPI serves Nodes, pods and Events with paging and label selectors, and records what it is asked.
type fakeAPI struct {
	nodes  []corev1.Node
	pods   []corev1.Pod
	events []corev1.Event
	// others are further objects, as JSON by their path.
	others map[string]string
	// refuse maps the start of a request, such as "GET /api/v1/pods", to its status.
	refuse map[string]int

	mutex    sync.Mutex
	requests []*http.Request
	patches  []string
}

func (f *fakeAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.requests = append(f.requests, r)
	w.Header().Set("Content-Type", "application/json")
	for start, code := range f.refuse {
		if strings.HasPrefix(r.Method+" "+r.URL.Path, start) {
			fail(w, code)
			return
		}
	}
	routes := http.NewServeMux()
	for _, path := range []string{"nodes", "nodes/{name}"} {
		routes.HandleFunc("GET /api/v1/"+path, func(w http.ResponseWriter, r *http.Request) { serve(w, r, "Node", f.nodes) })
	}
	for _, path := range []string{"pods", "namespaces/{namespace}/pods", "namespaces/{namespace}/pods/{name}"} {
		routes.HandleFunc("GET /api/v1/"+path, func(w http.ResponseWriter, r *http.Request) { serve(w, r, "Pod", f.pods) })
	}
	routes.HandleFunc("GET /api/v1/namespaces/{namespace}/events", func(w http.ResponseWriter, r *http.Request) { serve(w, r, "Event", f.events) })
	for _, path := range []string{"nodes/{name}", "nodes/{name}/status"} {
		routes.HandleFunc("PATCH /api/v1/"+path, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			f.patches = append(f.patches, r.PathValue("name")+" "+r.URL.RawQuery+" "+string(body))
			serve(w, r, "Node", f.nodes)
		})
	}
	for path, body := range f.others {
		routes.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
	}
	routes.ServeHTTP(w, r)
}

func fail(w http.ResponseWriter, code int) {
	w.WriteHeader(code)
	fmt.Fprintf(w, `{"kind":"Status","apiVersion":"v1","status":"Failure","code":%d,"message":"%s\nby \u001b[2Jthe server"}`, code, http.StatusText(code))
}

func serve[T any, P interface {
	*T
	metav1.Object
}](w http.ResponseWriter, r *http.Request, kind string, all []T) {
	selector, _ := labels.Parse(r.FormValue("labelSelector"))
	name, namespace := r.PathValue("name"), r.PathValue("namespace")
	items := slices.DeleteFunc(slices.Clone(all), func(item T) bool {
		meta := P(&item)
		return name != "" && meta.GetName() != name || namespace != "" && meta.GetNamespace() != namespace || !selector.Matches(labels.Set(meta.GetLabels()))
	})
	if name != "" && len(items) == 0 {
		fail(w, http.StatusNotFound)
		return
	} else if name != "" {
		object, _ := json.Marshal(items[0])
		fmt.Fprintf(w, `{"apiVersion":"v1","kind":%q,%s`, kind, object[1:])
		return
	}
	start, _ := strconv.Atoi(r.FormValue("continue"))
	items, next := items[start:], ""
	if limit, err := strconv.Atoi(r.FormValue("limit")); err == nil && limit < len(items) {
		items, next = items[:limit], strconv.Itoa(start+limit)
	}
	page, _ := json.Marshal(items)
	fmt.Fprintf(w, `{"apiVersion":"v1","kind":"%sList","metadata":{"continue":%q},"items":%s}`, kind, next, page)
}

// addNode adds a Ready Node that reports the findings, and its ready agent unless the namespace is empty.
func (f *fakeAPI) addNode(name, agentNamespace string, verdict report.Verdict, findings ...report.Finding) *corev1.Node {
	text, _ := json.Marshal(report.Annotation{SchemaVersion: 1, Findings: findings})
	f.nodes = append(f.nodes, corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Labels: map[string]string{"host": name},
			Annotations: map[string]string{report.VerdictAnnotation: string(verdict), report.FindingsAnnotation: string(text), "example.test/owner": "us"},
		},
		Status: corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	})
	if agentNamespace != "" {
		f.addPod(agentNamespace, "agent-"+name, name).Labels["app.kubernetes.io/name"] = "nodetriage"
	}
	return &f.nodes[len(f.nodes)-1]
}

func (f *fakeAPI) addPod(namespace, name, node string) *corev1.Pod {
	f.pods = append(f.pods, corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, UID: "uid", Labels: map[string]string{}},
		Spec:       corev1.PodSpec{NodeName: node},
		Status:     corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}},
	})
	return &f.pods[len(f.pods)-1]
}

func now() time.Time { return time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC) }

func dnsLoop() report.Finding {
	return report.Finding{
		Code: "DNSLoop", Scope: report.ScopeNode, Severity: report.Critical, Confidence: report.Confirmed, Since: now().Add(-90 * time.Minute),
		Summary: "CoreDNS forwards to itself.", Fix: "Set resolvConf, then:\n  systemctl restart kubelet",
	}
}

type outcome struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

// run gives the plugin a kubeconfig for the fake, whose namespace is shop.
func (f *fakeAPI) run(t *testing.T, arguments string) outcome {
	server := httptest.NewServer(f)
	defer server.Close()
	return runWith(t, kubeconfigFor(server.URL), arguments)
}

func kubeconfigFor(server string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Config, current-context: c, clusters: [{name: c, cluster: {server: %q}}],
  contexts: [{name: c, context: {cluster: c, namespace: shop}}, {name: other, context: {cluster: c, namespace: other}}]}`, server)
}

func runWith(t *testing.T, kubeconfig, arguments string) outcome {
	path := filepath.Join(t.TempDir(), "kubeconfig")
	if err := os.WriteFile(path, []byte(kubeconfig), 0o600); err != nil {
		t.Fatal(err)
	}
	// Neither the user's cluster, nor one that the test runs in, may be reached.
	t.Setenv("KUBECONFIG", path)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	var stdout, stderr bytes.Buffer
	status := (&program{stdout: &stdout, stderr: &stderr, now: now()}).run(t.Context(), strings.Fields(arguments))
	return outcome{t, stdout.String(), stderr.String(), status}
}

// prints ignores how the phrases are wrapped and aligned.
func (o outcome) prints(status int, phrases ...string) {
	o.t.Helper()
	text := strings.Join(strings.Fields(o.stdout), " ")
	if o.status != status || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) }) {
		o.t.Errorf("want status %d and %q, got %d and:\n%s%s", status, phrases, o.status, o.stdout, o.stderr)
	}
}

func (o outcome) is(status int, want string) {
	o.t.Helper()
	if o.status != status || o.stdout != strings.TrimPrefix(want, "\n") || o.stderr != "" {
		o.t.Errorf("got status %d and:\n%s%s\nwant %d and:%s", o.status, o.stdout, o.stderr, status, want)
	}
}

func (o outcome) refuses(status int, phrase string) {
	o.t.Helper()
	if o.status != status || o.stdout != "" || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, phrase) || strings.Contains(o.stderr, "\x1b") {
		o.t.Errorf("want status %d and one line with %q, got %d and %q", status, phrase, o.status, o.stdout+o.stderr)
	}
}
