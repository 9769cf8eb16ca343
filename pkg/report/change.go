package report

import "time"

// Change is something that changed on a node.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Name is a file's path, a daemon's name or a pod's namespace/name. It is empty for the kernel and for a boot.
	Name string    `json:"name,omitempty"`
	At   time.Time `json:"at"`
	// From and To are versions.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

// ChangeKind says what happened. More kinds may be added.
type ChangeKind string

// The kinds of change.
const (
	ChangeFile    ChangeKind = "file"    // a file was written, or a folder's entries changed
	ChangeRemoved ChangeKind = "removed" // a file was removed
	ChangeRestart ChangeKind = "restart" // a daemon was started again
	ChangeVersion ChangeKind = "version" // a daemon has another version
	ChangeKernel  ChangeKind = "kernel"  // the kernel has another version
	ChangeReboot  ChangeKind = "reboot"  // the node booted, and had been in the cluster before
	ChangeBoot    ChangeKind = "boot"    // the node booted, perhaps for the first time
	ChangePod     ChangeKind = "pod"     // a DaemonSet put a new pod on the node
)

// String says what happened, without the time.
func (c Change) String() string {
	switch c.Kind {
	case ChangeFile:
		return c.Name + " changed"
	case ChangeRemoved:
		return c.Name + " was removed"
	case ChangeRestart:
		return c.Name + " restarted"
	case ChangeVersion:
		return c.Name + " went from " + c.From + " to " + c.To
	case ChangeKernel:
		return "the kernel went from " + c.From + " to " + c.To
	case ChangeReboot:
		return "the node rebooted"
	case ChangeBoot:
		return "the node booted"
	case ChangePod:
		return "new DaemonSet pod " + c.Name
	default:
		return string(c.Kind) + " " + c.Name
	}
}
