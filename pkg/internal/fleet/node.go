// Package fleet sets many nodes' reports side by side, and one pod beside its
// replicas. It does no I/O and reads no clock. Its types are the plugin's JSON.
package fleet

import (
	"slices"
	"strings"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// SchemaVersion is the version of Status and of Answer. Fields are only ever added to it.
const SchemaVersion = 1

// renewalLasts allows for two lost renewals, or for clocks that differ by as much.
const renewalLasts = 3 * time.Minute

// Node is the little that is kept of a Node object. Its text is safe to print.
type Node struct {
	Name    string         `json:"name"`
	Verdict report.Verdict `json:"verdict"`
	// Blame is that of the agent's first finding, which may be a workload's and so not be listed.
	Blame report.Blame `json:"blame,omitempty"`
	// Doubt says why the verdict is unknown. The findings are then the last known ones.
	Doubt Doubt `json:"doubt,omitempty"`
	// Reported is the verdict that an agent last wrote, however long ago.
	Reported report.Verdict   `json:"reported,omitempty"`
	Ready    bool             `json:"ready"`
	Agent    Agent            `json:"agent"`
	Findings []report.Finding `json:"findings"`
	Omitted  int              `json:"omitted,omitempty"`
	Blind    []string         `json:"blind,omitempty"`
	// Silences are those that have yet to expire.
	Silences []kubeapi.Silence `json:"silences,omitempty"`
	Platform Platform          `json:"platform"`

	// notReady is the Ready condition's message, if that is not true.
	notReady string
}

// Platform is what may set a node apart from the others.
type Platform struct {
	Architecture string `json:"architecture"`
	OS           string `json:"os"`
	Kernel       string `json:"kernel"`
	Runtime      string `json:"runtime"`
	Kubelet      string `json:"kubelet"`
	// HugePages are the page sizes of which it has a pool.
	HugePages []string `json:"hugePages,omitempty"`
}

// Doubt is a reason not to trust what a Node's annotations say.
type Doubt string

// The doubts.
const (
	NodeNotReady  Doubt = "NodeNotReady"
	AgentMissing  Doubt = "AgentMissing"
	AgentNotReady Doubt = "AgentNotReady"
	AgentUnseen   Doubt = "AgentUnseen"
	NoReport      Doubt = "NoReport"
	ReportDamaged Doubt = "ReportDamaged"
	ReportTooNew  Doubt = "ReportTooNew"
	Blind         Doubt = "Blind"
)

// NodeOf takes a Node's annotations at their word, until Vouch says whether an agent stands behind them.
func NodeOf(object *corev1.Node, now time.Time) Node {
	info := &object.Status.NodeInfo
	n := Node{Name: word(object.Name), Agent: Unseen, Findings: []report.Finding{}, Platform: Platform{
		Architecture: shared(word(info.Architecture)), OS: shared(word(info.OSImage)), Kernel: shared(word(info.KernelVersion)),
		Runtime: shared(word(info.ContainerRuntimeVersion)), Kubelet: shared(word(info.KubeletVersion)),
	}}
	for name, amount := range object.Status.Capacity {
		if size, found := strings.CutPrefix(string(name), corev1.ResourceHugePagesPrefix); found && !amount.IsZero() {
			n.Platform.HugePages = append(n.Platform.HugePages, word(size))
		}
	}
	slices.Sort(n.Platform.HugePages)
	n.readAnnotations(object.Annotations)
	n.readSilences(object, now)
	for _, c := range object.Status.Conditions {
		if c.Type != corev1.NodeReady {
			continue
		}
		if n.Ready = c.Status == corev1.ConditionTrue; !n.Ready {
			n.notReady = sentence(c.Message)
		}
	}
	// An agent's pod is never Ready on such a Node, so the agent renews a timestamp instead.
	renewed, _ := time.Parse(time.RFC3339, object.Annotations[report.RenewedAnnotation])
	explained := now.Sub(renewed).Abs() < renewalLasts && slices.ContainsFunc(n.Findings, func(f report.Finding) bool { return f.Severity == report.Critical })
	if !n.Ready && (!explained || n.Doubt != "") {
		n.distrust(NodeNotReady)
	}
	return n
}

// Vouch records the state of the node's agent. Annotations outlive their writer, so without a ready one they prove nothing.
func (n *Node) Vouch(agent Agent) {
	n.Agent = agent
	switch {
	case !n.Ready: // a dead kubelet makes its agent unready too, and is the better reason
	case agent == Missing:
		n.distrust(AgentMissing)
	case agent == NotReady:
		n.distrust(AgentNotReady)
	case agent == Unseen && n.Doubt == "":
		n.distrust(AgentUnseen)
	}
}

func (n *Node) distrust(doubt Doubt) { n.Verdict, n.Blame, n.Doubt = report.VerdictUnknown, "", doubt }

// Explain says why the node's verdict is unknown, and what to do about it.
func (n *Node) Explain() (summary, fix string) {
	agents := safetext.Command("kubectl", "get", "pods", "-A", "-l", AgentSelector, "--field-selector", "spec.nodeName="+n.Name)
	switch n.Doubt {
	case NodeNotReady:
		return strings.TrimSpace("The Node is not Ready. " + n.notReady),
			"Look at its conditions, then run nodetriage check on the node itself:\n" + safetext.Command("kubectl", "describe", "node", n.Name)
	case AgentMissing:
		return "No agent runs on the node.",
			"See whether the DaemonSet is installed, and whether it selects this node:\n" + safetext.Command("kubectl", "get", "daemonsets", "-A", "-l", AgentSelector)
	case AgentNotReady:
		return "The node's agent is not Ready: it does not run, or cannot reach or patch its Node. Its last verdict is stale.",
			"Find its pod, and read its Events and log:\n" + agents
	case AgentUnseen:
		return "Whether the node's agent still runs cannot be known.", "Get the right to list pods in the agents' namespace, and name it with --agent-namespace."
	case NoReport:
		return "No agent has written a report on the Node.", "A new agent does so within a minute. Otherwise its log says why not:\n" + agents
	case ReportDamaged:
		return "The Node's annotations are not as an agent writes them.", "The agent rewrites them within a minute. Otherwise its log says why not:\n" + agents
	case ReportTooNew:
		return "The node's agent is newer than this plugin.", "Upgrade kubectl-nodetriage."
	case Blind:
		return "No fault was found, but the agent cannot read: " + strings.Join(n.Blind, ", ") + ".", "In the agent's pod, /nodetriage check says why:\n" + agents
	default:
		return "", ""
	}
}

func (n *Node) finding(code string) *report.Finding {
	if at := slices.IndexFunc(n.Findings, func(f report.Finding) bool { return f.Code == code }); at >= 0 {
		return &n.Findings[at]
	}
	return nil
}

func blames() []report.Blame {
	return []report.Blame{report.BlameNode, report.BlameWorkload, report.BlameCluster, report.BlameUnclear}
}

func knownBlame(blame report.Blame) report.Blame {
	if slices.Contains(blames(), blame) {
		return blame
	}
	return ""
}

// shared spares copies of text that thousands of nodes may have alike. No handle is kept, so each garbage collection allows one more.
func shared(text string) string { return unique.Make(text).Value() }

// word and sentence make text from the API safe to print, and bound it.
func word(text string) string { return safetext.Cut(safetext.Line(text), 253) }

func sentence(text string) string { return safetext.Cut(safetext.Line(safetext.Redact(text)), 600) }
