// Package ownnode watches the agent's own Node, and holds what diagnosis needs of it.
package ownnode

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/rest"

	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

// driversAnnotation is where the kubelet lists the CSI drivers that are registered now.
const driversAnnotation = "csi.volume.kubernetes.io/nodeid"

// Facts is what the Node says of itself.
type Facts struct {
	Created time.Time
	// IP is its internal address, or "".
	IP                                               string
	Ready, DiskPressure, MemoryPressure, PIDPressure Condition
	// Cordoned says that it is being taken out of service, by a person or a controller.
	Cordoned bool
	// WasReady says that it has been seen Ready.
	WasReady bool
	// Drivers are the CSI drivers that are registered, and FormerDrivers those that were seen to be and no longer are.
	Drivers, FormerDrivers []string
	// GPUs counts what NVIDIA's device plugin has listed, in whole GPUs or shares, and UsableGPUs those that it calls healthy.
	GPUs, UsableGPUs int64
	// Versions are those that the kubelet reports, and Recorded those that an agent last saw.
	Versions, Recorded kubeapi.Versions
	Silences           []kubeapi.Silence
}

// Condition is one of the Node's conditions. Its Status is empty if the Node lacks it.
type Condition struct {
	Status  corev1.ConditionStatus
	Message string
}

// True reports whether the condition holds.
func (c Condition) True() bool { return c.Status == corev1.ConditionTrue }

// Unknown reports whether the control plane has stopped hearing from the kubelet.
func (c Condition) Unknown() bool { return c.Status == corev1.ConditionUnknown }

// Watcher follows one Node.
type Watcher struct {
	*kubeapi.Watch[*corev1.Node]
	name    string
	changed func(*corev1.Node)

	mutex  sync.Mutex
	facts  Facts
	exists bool
}

// NewWatcher returns a Watcher that is idle until Run. It shows changed each version of the Node.
func NewWatcher(client *rest.RESTClient, name string, changed func(*corev1.Node)) *Watcher {
	w := &Watcher{name: name, changed: changed}
	w.Watch = kubeapi.NewWatch(client, "nodes", fields.OneTermEqualSelector("metadata.name", name), "Node "+name, w)
	return w
}

// Facts returns them, once the first try to list the Node has ended. With an error, they may be out of date.
func (w *Watcher) Facts(ctx context.Context) (Facts, error) {
	err := w.Current(ctx)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if err == nil && !w.exists {
		err = fmt.Errorf("there is no Node %s", w.name)
	}
	return w.facts, err
}

// Replace implements kubeapi.Store.
func (w *Watcher) Replace(all iter.Seq2[*corev1.Node, error]) error {
	var found *corev1.Node
	for node, err := range all {
		if err != nil {
			return err
		}
		found = node
	}
	w.Apply(found, found == nil)
	return nil
}

// Apply implements kubeapi.Store.
func (w *Watcher) Apply(node *corev1.Node, deleted bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.exists = !deleted; w.exists {
		w.facts = w.facts.after(node)
		w.changed(node)
	}
}

func (f *Facts) after(node *corev1.Node) Facts {
	condition := func(kind corev1.NodeConditionType) Condition {
		const maxMessage = 300
		for _, c := range node.Status.Conditions {
			if c.Type == kind {
				return Condition{c.Status, safetext.Cut(safetext.Line(safetext.Redact(c.Message)), maxMessage)}
			}
		}
		return Condition{}
	}
	next := Facts{
		Created: node.CreationTimestamp.Time, Ready: condition(corev1.NodeReady), DiskPressure: condition(corev1.NodeDiskPressure),
		MemoryPressure: condition(corev1.NodeMemoryPressure), PIDPressure: condition(corev1.NodePIDPressure),
		Versions: kubeapi.ReportedVersions(node), Recorded: kubeapi.RecordedVersions(node), Silences: kubeapi.Silences(node),
	}
	next.WasReady = f.WasReady || next.Ready.True()
	next.Cordoned = node.Spec.Unschedulable || node.DeletionTimestamp != nil || slices.ContainsFunc(node.Spec.Taints, isDraining)
	for _, address := range slices.Backward(node.Status.Addresses) {
		if address.Type == corev1.NodeInternalIP {
			next.IP = address.Address
		}
	}
	for name, amount := range node.Status.Capacity {
		if usable := node.Status.Allocatable[name]; strings.HasPrefix(string(name), "nvidia.com/") {
			next.GPUs, next.UsableGPUs = next.GPUs+amount.Value(), next.UsableGPUs+usable.Value()
		}
	}
	var registered map[string]string
	_ = json.Unmarshal([]byte(node.Annotations[driversAnnotation]), &registered) // absent without a driver
	next.Drivers = slices.Sorted(maps.Keys(registered))
	next.FormerDrivers = slices.DeleteFunc(slices.Concat(f.FormerDrivers, f.Drivers), func(driver string) bool { return slices.Contains(next.Drivers, driver) })
	return next
}

// isDraining knows the taints with which controllers drain a node without cordoning it.
func isDraining(taint corev1.Taint) bool {
	return slices.Contains([]string{
		"ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption",
		"cloud.google.com/impending-node-termination", "medik8s.io/remediation", corev1.TaintNodeOutOfService,
	}, taint.Key)
}
