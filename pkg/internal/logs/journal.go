package logs

import (
	"bytes"
	"strings"

	"github.com/nodetriage/nodetriage/bpf-free-probes/journal"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
)

// suppressedID marks journald's notice that its rate limit dropped a unit's messages.
const suppressedID = "a596d6fe7bfa4994828e72309e95d61e"

// OriginOf returns the origin of a node's service, by the name of its unit or program. It is 0 for any other name.
func OriginOf(name string) catalog.Origin {
	name = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "snap."), "microk8s.daemon-"), ".service")
	switch name {
	case "kubelet", "kubelite", "kubenswrapper", "kubelet-wrapper", "hyperkube", "origin-node", "atomic-openshift-node", "localkube":
		return catalog.Kubelet
	case "containerd", "crio", "docker", "dockerd", "dockerd-current", "cri-docker", "cri-dockerd", "docker-containerd":
		return catalog.Runtime
	case "k3s", "k3s-agent", "rke2", "rke2-server", "rke2-agent", "k0s", "k0sworker", "k0scontroller", "microshift":
		return catalog.Kubelet | catalog.Runtime
	case "kernel":
		return catalog.Kernel
	case "systemd":
		return catalog.Systemd
	case "systemd-resolved", "kube-apiserver", "kube-proxy", "kube-controller-manager", "kube-scheduler", "etcd", "apiserver", "flanneld":
		return catalog.Daemon
	default:
		return 0
	}
}

// Journal turns journal entries into records, trusting only the fields that journald itself adds.
type Journal struct {
	// The running daemons' units, whatever they are called.
	kubeletUnit, runtimeUnit string
	// AnyService lets in other services' entries, for rules from "daemon".
	AnyService bool

	split   map[int]bool // by PID: its latest line was cut, and the next is the rest
	sources map[string]string
	// The origin of the latest unit; most entries share their predecessor's.
	lastUnit   string
	lastOrigin catalog.Origin
}

// Use sets the running daemons' units.
func (j *Journal) Use(kubeletUnit, runtimeUnit string) {
	j.kubeletUnit, j.runtimeUnit, j.lastUnit, j.lastOrigin = kubeletUnit, runtimeUnit, "", 0
}

// Wants reports whether an entry can matter.
func (j *Journal) Wants(from *journal.Origin) bool {
	return j.origin(from) != 0 || from.MessageID == suppressedID && from.Transport == "driver"
}

func (j *Journal) origin(from *journal.Origin) catalog.Origin {
	switch {
	case from.Transport == "kernel":
		if from.Facility == "0" { // else a program wrote to /dev/kmsg
			return catalog.Kernel
		}
		return 0
	case from.PID == 1:
		if strings.HasSuffix(from.About, ".service") {
			return catalog.Systemd
		}
		return 0
	case from.Transport == "driver":
		return 0
	default:
		return j.unitOrigin(from.Unit)
	}
}

func (j *Journal) unitOrigin(unit string) catalog.Origin {
	if unit == j.lastUnit {
		return j.lastOrigin
	}
	var origin catalog.Origin
	if strings.HasSuffix(unit, ".service") {
		origin = OriginOf(unit) &^ (catalog.Kernel | catalog.Systemd)
		if unit == j.kubeletUnit {
			origin |= catalog.Kubelet
		}
		if unit == j.runtimeUnit {
			origin |= catalog.Runtime
		}
		if origin == 0 && j.AnyService {
			origin = catalog.Daemon
		}
	}
	j.lastUnit, j.lastOrigin = unit, origin
	return origin
}

// Suppressed returns how many of a wanted unit's messages the entry says that journald dropped.
func (j *Journal) Suppressed(entry *journal.Entry) uint64 {
	if entry.MessageID != suppressedID || entry.Transport != "driver" {
		return 0
	}
	// "Suppressed N messages from UNIT"; old versions give the unit's cgroup.
	unit := entry.Message[bytes.LastIndexAny(entry.Message, " /")+1:]
	if j.unitOrigin(string(unit)) == 0 {
		return 0
	}
	return max(entry.Dropped, 1)
}

// Record returns the entry as a record, whose Origin is 0 if it is from nothing that matters.
func (j *Journal) Record(entry *journal.Entry) Record {
	record := Record{Time: entry.Time, Origin: j.origin(&entry.Origin), Text: entry.Message}
	if len(j.split) > 0 {
		record.Fragment = j.split[entry.PID]
		delete(j.split, entry.PID)
	}
	if j.sources == nil || len(j.sources)+len(j.split) > 1000 {
		j.sources, j.split = map[string]string{}, map[int]bool{}
	}
	if entry.Split {
		j.split[entry.PID] = true
	}
	switch record.Origin {
	case catalog.Kernel:
		record.Source = "kernel log"
	case catalog.Systemd:
		record.Source = "journal of systemd"
	default:
		if record.Source = j.sources[entry.Unit]; record.Source == "" {
			record.Source = "journal of " + entry.Unit
			j.sources[entry.Unit] = record.Source
		}
	}
	return record
}

// StoppedContainer returns the id of the container that a runtime's line says it was asked
// to stop, or "". Only this tells the kubelet's kills from anyone else's.
func StoppedContainer(record *Record) string {
	if record.Origin&catalog.Runtime == 0 || record.Fragment {
		return ""
	}
	const idLength = 64
	text, _ := message(record.Text)
	for _, opening := range []string{`"StopContainer for \"`, `"StopContainer for "`, `"Stopping container: `, `"Kill container \"`, `"Kill container "`} {
		if len(text) >= len(opening)+idLength && string(text[:len(opening)]) == opening {
			return string(text[len(opening):][:idLength])
		}
	}
	return ""
}

// TellsOfStops reports whether a line shows that the runtime logs at the level at which it tells of stops.
func TellsOfStops(record *Record) bool {
	return record.Origin&catalog.Runtime != 0 &&
		(bytes.Contains(record.Text[:min(len(record.Text), 80)], []byte("level=info")) || bytes.Contains(record.Text, []byte(`"level":"info"`)))
}
