package kubeapi

import (
	"encoding/json"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

// VersionsAnnotation holds the Versions that an agent last saw, so that the one after a reboot can tell an upgrade.
const VersionsAnnotation = "nodetriage.io/versions"

// Versions are those of a node's software. One that is not known is empty.
type Versions struct {
	Kernel  string `json:"kernel,omitempty"`
	Kubelet string `json:"kubelet,omitempty"`
	Runtime string `json:"runtime,omitempty"`
}

// ReportedVersions returns what the kubelet says.
func ReportedVersions(node *corev1.Node) Versions {
	info := &node.Status.NodeInfo
	_, runtime, _ := strings.Cut(info.ContainerRuntimeVersion, "://")
	if runtime == "Unknown" { // while the runtime is down
		runtime = ""
	}
	return Versions{info.KernelVersion, info.KubeletVersion, runtime}.printable()
}

// RecordedVersions returns what an agent wrote.
func RecordedVersions(node *corev1.Node) (v Versions) {
	_ = json.Unmarshal([]byte(node.Annotations[VersionsAnnotation]), &v) // absent before the first write
	return v.printable()
}

func (v Versions) printable() Versions {
	const longest = 64
	clean := func(text string) string { return safetext.Cut(safetext.Line(text), longest) }
	return Versions{clean(v.Kernel), clean(v.Kubelet), clean(v.Runtime)}
}

// Annotation returns the annotation's value, or "" if no version is known.
func (v Versions) Annotation() string {
	if v == (Versions{}) {
		return ""
	}
	return string(Encode(v))
}
