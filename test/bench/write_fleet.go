//go:build linux

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nodetriage/nodetriage/pkg/report"
)

// fleetLabel sets the made-up Nodes apart from the test node's own.
const fleetLabel = "example.test/fleet=bench"

// With the controllers stopped, nothing makes pods for the Nodes or marks them unreachable. The proxy
// gives a way in that needs neither the node's network nor client-go, whose size would count in every peak RSS.
const prepareFleet = `
systemctl stop kube-controller-manager kube-scheduler kube-proxy kubelet
kubectl apply -f - >/dev/null
systemd-run --quiet --setenv=KUBECONFIG="$KUBECONFIG" /usr/local/bin/kubectl proxy --unix-socket=/run/api.sock
timeout 120 sh -c 'until [ -S /run/api.sock ]; do sleep 0.2; done'
kubectl -n nodetriage get daemonset nodetriage -o jsonpath='{.spec.template.spec}'`

// writeFleet fills the API server with Nodes and their agents' pods, and returns the headline that status owes them.
func writeFleet(ctx context.Context, node testNode, nodes int) (headline string, err error) {
	manifest, err := os.ReadFile("deploy/nodetriage.yaml")
	if err != nil {
		return "", err
	}
	podSpec, err := node.sh(ctx, prepareFleet, string(manifest))
	if err != nil {
		return "", fmt.Errorf("prepare the test node: %w", err)
	}
	const writers = 16
	api := apiWriter{http.Client{Transport: &http.Transport{
		MaxIdleConnsPerHost: writers, DisableCompression: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", node.path("/run/api.sock"))
		},
	}}}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	start := time.Now()
	var next atomic.Int64
	var writing sync.WaitGroup
	for range writers {
		writing.Go(func() {
			for i := int(next.Add(1)) - 1; i < nodes && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := api.addNode(ctx, i, podSpec); err != nil {
					stop(err)
				}
			}
		})
	}
	writing.Wait()
	if err := context.Cause(ctx); err != nil {
		return "", err
	}
	fmt.Printf("wrote the Nodes (%d KiB of JSON each) and their agents in %.0f s\n", len(nodeObject(0))>>10, time.Since(start).Seconds())
	var counts [healthy + 1]int
	for i := range nodes {
		counts[lotOf(i)]++
	}
	return fmt.Sprintf("%d nodes: %d faulty, %d at risk, %d unknown, %d healthy", nodes, counts[faulty], counts[atRisk], counts[agentless], counts[healthy]), nil
}

// lot is how a made-up node fares.
type lot int

const (
	faulty lot = iota
	atRisk
	agentless
	healthy
)

func lotOf(i int) lot {
	switch percent := i % 100; {
	case percent < 2:
		return faulty
	case percent < 20:
		return atRisk
	case i%500 == 99:
		return agentless
	default:
		return healthy
	}
}

type apiWriter struct{ http.Client }

func (a *apiWriter) addNode(ctx context.Context, i int, podSpec []byte) error {
	if err := a.send(ctx, http.MethodPost, "/nodes", nodeObject(i)); err != nil || lotOf(i) == agentless {
		return err
	}
	const pods = "/namespaces/nodetriage/pods"
	pod := fmt.Sprintf(`{"metadata":{"name":"nodetriage-%05d","labels":{"app.kubernetes.io/name":"nodetriage","controller-revision-hash":"6d4cf56db6"}},
		"spec":{"nodeName":%q,%s}`, i, nodeName(i), bytes.TrimPrefix(podSpec, []byte("{")))
	if err := a.send(ctx, http.MethodPost, pods, pod); err != nil {
		return err
	}
	return a.send(ctx, http.MethodPatch, fmt.Sprintf("%s/nodetriage-%05d/status", pods, i), fmt.Sprintf(`{"status":{"phase":"Running","conditions":[%s],
		"containerStatuses":[{"name":"nodetriage","ready":true,"image":"nodetriage:dev","containerID":"containerd://%x","state":{"running":{}}}]}}`,
		conditions("True", "PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"), digest(i)))
}

func (a *apiWriter) send(ctx context.Context, method, path, body string) error {
	request, err := http.NewRequestWithContext(ctx, method, "http://localhost/api/v1"+path+"?fieldValidation=Ignore", strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "application/vnd.kubernetes.protobuf") // the cheapest answer to throw away
	if request.Header.Set("Content-Type", "application/json"); method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := a.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return errors.Join(fmt.Errorf("%s %s: %s: %q", method, path, response.Status, answer), err)
	}
	return err
}

func nodeName(i int) string { return fmt.Sprintf("pool-%d-%05d", i%7, i) }

func digest(i int) [sha256.Size]byte { return sha256.Sum256(fmt.Append(nil, i)) }

func conditions(status string, kinds ...string) string {
	var all []string
	for _, kind := range kinds {
		all = append(all, fmt.Sprintf(`{"type":%q,"status":%q,"reason":"Kubelet%[1]s","message":"the kubelet reports on %[1]s","lastTransitionTime":"2026-01-01T00:00:00Z"}`, kind, status))
	}
	return strings.Join(all, ",")
}

// nodeObject is a cloud node with the kubelet's default maximum of 50 images.
func nodeObject(i int) string {
	var images []string
	for image := range 50 {
		images = append(images, fmt.Sprintf(`{"names":["registry.example.test/platform/service-%[1]d@sha256:%[2]x","registry.example.test/platform/service-%[1]d:v1.%[1]d.0"],"sizeBytes":123456789}`,
			(i+image)%400, digest((i+image)%400)))
	}
	verdict, findings := reportOf(i)
	key, value, _ := strings.Cut(fleetLabel, "=")
	const resources = `{"cpu":"16","memory":"64Gi","pods":"110","ephemeral-storage":"100Gi","hugepages-1Gi":"0","hugepages-2Mi":"0"}`
	return fmt.Sprintf(`{"metadata":{"name":%[1]q,
"labels":{%[2]q:%[3]q,"kubernetes.io/hostname":%[1]q,"kubernetes.io/os":"linux","kubernetes.io/arch":"amd64",
"node.kubernetes.io/instance-type":"general-16","topology.kubernetes.io/region":"north","topology.kubernetes.io/zone":"north-a"},
"annotations":{"node.alpha.kubernetes.io/ttl":"0","volumes.kubernetes.io/controller-managed-attach-detach":"true",
"nodetriage.io/verdict":%[4]q,"nodetriage.io/summary":"One line about the node.","nodetriage.io/findings":%[5]q,"nodetriage.io/history":%[11]q}},
"spec":{"providerID":"example:///north-a/%[1]s"},
"status":{"capacity":%[6]s,"allocatable":%[6]s,"conditions":[%[7]s,%[8]s],"addresses":[{"type":"Hostname","address":%[1]q}],
"nodeInfo":{"machineID":"%[9]x","kernelVersion":"6.8.0-45-generic","osImage":"Ubuntu 24.04.1 LTS","containerRuntimeVersion":"containerd://1.7.24",
"kubeletVersion":"v1.34.3","operatingSystem":"linux","architecture":"amd64"},"images":[%[10]s]}}`,
		nodeName(i), key, value, verdict, findings, resources, conditions("True", "Ready"),
		conditions("False", "MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable", report.ConditionType), digest(i), strings.Join(images, ","), fullHistory(i))
}

// fullHistory has as many episodes as fit in the annotation.
func fullHistory(i int) (text []byte) {
	history := report.History{SchemaVersion: report.SchemaVersion}
	for at := time.Now().Truncate(time.Second); ; at = at.Add(-time.Hour) {
		history.Ended = append(history.Ended, report.Episode{
			Code: "DiskFull", Subject: fmt.Sprintf("/var/lib/%.4x", digest(i)), Severity: report.Critical, Confidence: report.Confirmed,
			Since: at.Add(-time.Minute), Until: at, Changes: []report.Change{{Kind: report.ChangeRestart, Name: "kubelet", At: at}},
		})
		longer, _ := json.Marshal(history) // plain data cannot fail
		if len(longer) > 4<<10 {
			return text
		}
		text = longer
	}
}

func reportOf(i int) (report.Verdict, []byte) {
	finding := func(code string, severity report.Severity) report.Finding {
		return report.Finding{
			Code: code, Subject: fmt.Sprintf("/var/lib/kubelet/pods/%x", digest(i)), Scope: report.ScopeNode, Severity: severity, Confidence: report.Confirmed,
			Summary: strings.Repeat("What is wrong, and how we know. ", 6), Fix: strings.Repeat("What to type:\n  systemctl restart containerd.service\n", 8),
			Since: time.Now().Truncate(time.Second),
		}
	}
	verdict, annotation := report.VerdictHealthy, report.Annotation{SchemaVersion: report.SchemaVersion, Findings: []report.Finding{}, Blind: []string{}}
	switch lotOf(i) {
	case faulty:
		verdict = report.VerdictNode
		annotation.Findings = []report.Finding{finding("DNSLoop", report.Critical), finding("MountLeak", report.Warning), finding("DiskFull", report.Warning)}
	case atRisk:
		verdict, annotation.Findings = report.VerdictAtRisk, []report.Finding{finding("FileLimitTooLow", report.Warning)}
	}
	text, _ := json.Marshal(annotation) // plain data cannot fail
	return verdict, text
}
