package failure

import "strings"

// Component is a part of the system that an error can come from.
type Component struct {
	Kind Kind
	// Name is that of a plugin or a driver, if the text gives it.
	Name string
}

// Kind is a kind of component.
type Kind string

// The kinds, from the outermost to the innermost.
const (
	Scheduler     Kind = "scheduler"
	Kubelet       Kind = "kubelet"
	StorageDriver Kind = "storage-driver"
	Runtime       Kind = "runtime"
	Registry      Kind = "registry"
	NetworkPlugin Kind = "network-plugin"
	OCIRuntime    Kind = "oci-runtime"
	Workload      Kind = "workload" // the pod itself, or the output of its probe or hook
)

// Kinds returns every kind of component.
func Kinds() []Kind {
	return []Kind{Scheduler, Kubelet, StorageDriver, Runtime, Registry, NetworkPlugin, OCIRuntime, Workload}
}

// componentOf returns the innermost component whose words are in the text.
func componentOf(stage Stage, manner Manner, text string) Component {
	switch {
	case manner == Exit, manner == OOMKill, manner == Probe && !containsAny(text, "ExecSync", "probe errored", "probe failed: OCI runtime"):
		return Component{Kind: Workload}
	case containsAny(text, "OCI runtime ", "runc create failed", "container create failed"):
		return Component{Kind: OCIRuntime}
	case containsAny(text, `plugin type="`, "netplugin failed", "NetworkPlugin ", "to CNI network"):
		return Component{NetworkPlugin, between(text, `plugin type="`, `"`)}
	case containsAny(text, "failed to resolve reference", "failed to do request", "pinging container registry"):
		return Component{Kind: Registry}
	case (stage == Volumes || stage == Stopping) && containsAny(text, "kubernetes.io/csi"):
		return Component{StorageDriver, between(text, "driver name ", " ")}
	case stage == Volumes && containsAny(text, "rpc error"):
		return Component{Kind: StorageDriver}
	case stage != "" && containsAny(text, "rpc error"),
		containsAny(text, "from runtime service failed", "from image service failed", "Error response from daemon", "failed to start shim", "failed to create containerd "):
		return Component{Kind: Runtime}
	case stage == Scheduling:
		return Component{Kind: Scheduler}
	case stage != "" || containsAny(text, "Error syncing pod"):
		return Component{Kind: Kubelet}
	default:
		return Component{}
	}
}

func between(text, opening, closing string) string {
	_, rest, _ := strings.Cut(text, opening)
	if inside, _, closed := strings.Cut(rest, closing); closed {
		return inside
	}
	return ""
}
