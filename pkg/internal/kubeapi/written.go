package kubeapi

import (
	"bytes"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodetriage/nodetriage/pkg/report"
)

// EventSource is the component that the agent's Events name.
const EventSource = "nodetriage"

// EpisodeAnnotation is on the Events about a Node, and holds their finding as a report.Episode. Those Events outlast the Node.
const EpisodeAnnotation = "nodetriage.io/episode"

// Cleared ends the reason of the Event that tells of a finding's end.
const Cleared = "Cleared"

// Encode leaves > and & as they are, since people read the commands in a raw annotation.
func Encode[T report.Annotation | report.History | report.Episode | Versions | NodePatch](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain data cannot fail
	return bytes.TrimSpace(out.Bytes())
}

// Lead opens an Event on a pod, and answers "node or app?". The plugin reads the answer back from it.
func Lead(node string, blame report.Blame, confidence report.Confidence) string {
	switch sure := confidence == report.Confirmed; {
	case blame == report.BlameNode && sure:
		return "It is node " + node + ". "
	case blame == report.BlameNode:
		return "It may be node " + node + ". "
	case blame == report.BlameWorkload && sure:
		return "It is the workload, not the node. "
	case blame == report.BlameWorkload:
		return "It may be the workload. "
	case blame == report.BlameCluster && sure:
		return "It is the cluster, not the node. "
	case blame == report.BlameCluster:
		return "It may be the cluster. "
	default:
		return "It is unclear whether it is the node or the workload. "
	}
}

// NodePatch is a strategic merge patch: conditions merge by type, so the kubelet's are untouched.
type NodePatch struct {
	Metadata MetadataPatch `json:"metadata"`
	Status   struct {
		Conditions []ConditionPatch `json:"conditions"`
	} `json:"status"`
}

// MetadataPatch changes annotations. A nil value removes its key.
type MetadataPatch struct {
	Annotations map[string]*string `json:"annotations"`
}

// ConditionPatch sets a condition, or with the Directive "delete" removes it.
type ConditionPatch struct {
	Type               string                 `json:"type"`
	Directive          string                 `json:"$patch,omitempty"`
	Status             corev1.ConditionStatus `json:"status,omitempty"`
	Reason             string                 `json:"reason,omitempty"`
	Message            string                 `json:"message,omitempty"`
	LastHeartbeatTime  *metav1.Time           `json:"lastHeartbeatTime,omitempty"`
	LastTransitionTime *metav1.Time           `json:"lastTransitionTime,omitempty"`
}

// Unmark returns the patch that removes our condition, and no annotation yet.
func Unmark() NodePatch {
	var p NodePatch
	p.Metadata.Annotations = map[string]*string{} // not nil, which would remove everyone's
	p.Status.Conditions = []ConditionPatch{Removal(report.ConditionType)}
	return p
}

// Removal removes one condition.
func Removal(kind string) ConditionPatch { return ConditionPatch{Type: kind, Directive: "delete"} }
