package fleet

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/order"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Case is all that could be read about one pod. Any field but Codes, Pod and Now may be empty.
type Case struct {
	Codes  *catalog.Catalog
	Pod    Replica
	Events []corev1.Event
	// Others are the other replicas of its workload.
	Others []Replica
	// Nodes holds the pod's node, vouched for, and those that Comparison.Nodes names.
	Nodes map[string]Node
	// Barrier is set if a node's condition keeps the pod from being scheduled. Nodes then holds that node.
	Barrier *Barrier
	Now     time.Time
}

// Answer says whether it is the node or the app.
type Answer struct {
	SchemaVersion int     `json:"schemaVersion"`
	Namespace     string  `json:"namespace"`
	Workload      string  `json:"workload"`
	Pod           Replica `json:"pod"`
	// Verdict is about this pod: at-risk says that it may be the node, and healthy that the pod is not failing.
	Verdict report.Verdict `json:"verdict"`
	// Blame and Stage are those of the first cause.
	Blame report.Blame `json:"blame,omitempty"`
	Stage string       `json:"stage,omitempty"`
	// Causes is never nil. The likeliest comes first.
	Causes []Cause `json:"causes"`
	// Node has all the findings of the pod's node, related or not.
	Node       *Node      `json:"node,omitempty"`
	Comparison Comparison `json:"comparison"`
	// Replicas are the others, failing ones first. It is never nil.
	Replicas []Replica `json:"replicas"`
	Notes    []string  `json:"notes,omitempty"`
	// Unseen says what could not be read.
	Unseen []string `json:"unseen,omitempty"`
}

// Cause is a reason for a pod's trouble.
type Cause struct {
	Code       string            `json:"code"`
	Scope      report.Scope      `json:"scope"`
	Confidence report.Confidence `json:"confidence"`
	Blame      report.Blame      `json:"blame"`
	// Stage is where the pod fails, if that is known.
	Stage string `json:"stage,omitempty"`
	// Severity is that of the node's finding, if there is one.
	Severity report.Severity `json:"severity,omitempty"`
	Basis    Basis           `json:"basis"`
	Summary  string          `json:"summary"`
	Confirm  string          `json:"confirm,omitempty"`
	Fix      string          `json:"fix"`
	// Since and Changes are those of the node's finding, if there is one.
	Since   time.Time       `json:"since,omitzero"`
	Changes []report.Change `json:"changes,omitempty"`
}

// Basis is what a Cause rests on.
type Basis string

// The bases.
const (
	BasisAgent    Basis = "agent"    // the agent's Event on this pod
	BasisNode     Basis = "node"     // the Node, which fits the pod's state
	BasisReplicas Basis = "replicas" // how the failure is spread
	BasisStatus   Basis = "status"   // the pod's status
)

// blamesNode reports whether a cause leaves no doubt. A warning may list a pod that fails for a reason of its own.
func (c Cause) blamesNode() bool {
	return c.Scope == report.ScopeNode && c.Confidence == report.Confirmed && c.Severity != report.Warning
}

// Why answers for one pod. Only the agent can tie a node's finding to a pod for certain; the rest is inferred.
func Why(c *Case) Answer {
	a := Answer{
		SchemaVersion: SchemaVersion, Namespace: word(c.Pod.facts.Namespace), Workload: word(c.Pod.Workload()), Pod: c.Pod,
		Comparison: Compare(&c.Pod, c.Others), Replicas: append([]Replica{}, c.Others...),
	}
	a.Comparison.differ(c.Nodes)
	slices.SortFunc(a.Replicas, func(x, y Replica) int {
		return cmp.Or(order.TrueFirst(x.Failing(), y.Failing()), cmp.Compare(x.Node, y.Node), cmp.Compare(x.Name, y.Name))
	})
	home := c.Pod.Node
	if c.Barrier != nil {
		home = c.Barrier.Node
	}
	if node, found := c.Nodes[home]; found {
		a.Node = &node
	}
	agents, notes := c.agentsCauses(a.Node)
	a.Causes, a.Notes = append([]Cause{}, agents...), notes
	if !slices.ContainsFunc(agents, Cause.blamesNode) {
		a.Causes = append(a.Causes, (&inference{c, a.Node, &a.Comparison, agents}).causes()...)
	}
	slices.SortStableFunc(a.Causes, func(x, y Cause) int {
		return cmp.Or(order.TrueFirst(x.blamesNode(), y.blamesNode()), order.TrueFirst(x.Scope == report.ScopeNode, y.Scope == report.ScopeNode))
	})
	for i := range a.Causes {
		cause := &a.Causes[i]
		// The agent sees one node, and so cannot settle this.
		if cause.Scope == report.ScopeWorkload && cause.Blame == report.BlameUnclear && a.Comparison.followsWorkload() {
			cause.Blame = followed(cause.Blame, &c.Pod.failure, &a.Comparison)
		}
		if f := a.Node.findingIfAny(cause.Code); f != nil {
			cause.Since, cause.Changes = f.Since, f.Changes
		}
		if c.Pod.Failing() {
			cause.Stage = string(c.Pod.failure.Stage)
		}
	}
	if len(a.Causes) > 0 {
		a.Blame, a.Stage = a.Causes[0].Blame, a.Causes[0].Stage
	}
	switch {
	case len(a.Causes) == 0 && c.Pod.State == Good:
		a.Verdict = report.VerdictHealthy
	case len(a.Causes) == 0:
		a.Verdict = report.VerdictUnknown
	case a.Causes[0].blamesNode():
		a.Verdict = report.VerdictNode
	case a.Causes[0].Scope == report.ScopeNode:
		a.Verdict = report.VerdictAtRisk
	case a.Blame == report.BlameUnclear:
		a.Verdict = report.VerdictUnknown
	default:
		a.Verdict = report.VerdictWorkload
	}
	return a
}
