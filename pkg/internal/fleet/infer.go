package fleet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
	"github.com/nodetriage/nodetriage/pkg/internal/catalog/say"
	"github.com/nodetriage/nodetriage/pkg/internal/failure"
	"github.com/nodetriage/nodetriage/pkg/internal/fix"
	"github.com/nodetriage/nodetriage/pkg/internal/platform"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// inference looks for causes that the agent has not given: it sees one node, tells only so many pods, or is not there.
type inference struct {
	*Case
	node       *Node // nil if not read
	comparison *Comparison
	agents     []Cause
}

func (in *inference) causes() []Cause {
	if in.node != nil && !in.node.Ready && !in.Pod.facts.Finished {
		return in.nodeDown()
	}
	if !in.Pod.Failing() || in.agentSaid(func(c Cause) bool { return c.Scope == report.ScopeNode }) {
		return nil
	}
	own, certain := in.Pod.ownFault()
	if !certain && !in.agentSaid(func(c Cause) bool { return c.Code != code.WorkloadCrashLoop }) {
		for _, infer := range []func() []Cause{in.fittingFindings, in.hugePages, in.nodesDiffer} {
			if causes := infer(); len(causes) > 0 {
				return causes
			}
		}
	}
	// Without a node that is known to be sound, only a failure that follows the workload blames it.
	follows := in.comparison.Spread == SpreadAll && len(in.comparison.FailingNodes) > 1 || in.comparison.Spread == SpreadRevision
	if len(in.agents) > 0 || own.Code == "" || !certain && !follows && (in.node == nil || in.node.Doubt != "" || len(in.node.Blind) > 0) {
		return nil
	}
	cause := Cause{
		Code: own.Code, Scope: report.ScopeWorkload, Confidence: report.Suspected, Basis: BasisStatus,
		Summary: in.Pod.Detail, Fix: string(in.Codes.Say(own, platform.Standard()).Fix),
	}
	if certain {
		cause.Confidence = report.Confirmed
	}
	return []Cause{cause}
}

func (in *inference) agentSaid(such func(Cause) bool) bool {
	return slices.ContainsFunc(in.agents, such)
}

// nodeDown comes before all else, since the pod's status is then out of date.
func (in *inference) nodeDown() []Cause {
	summary, advice := in.node.Explain()
	causes := []Cause{{Code: string(NodeNotReady), Scope: report.ScopeNode, Confidence: report.Confirmed, Basis: BasisNode, Summary: summary, Fix: advice}}
	return append(causes, in.suspect(func(f *report.Finding) bool { return in.Codes.Of(f).NotReady })...)
}

// fittingFindings does not overrule an agent that has looked at this pod.
func (in *inference) fittingFindings() []Cause {
	if in.node == nil || len(in.agents) > 0 {
		return nil
	}
	failing := pick(in.Nodes, in.comparison.FailingNodes)
	return in.suspect(func(f *report.Finding) bool {
		failsWithout := slices.ContainsFunc(failing, func(n Node) bool { return n.Doubt == "" && n.Omitted == 0 && n.finding(f.Code) == nil })
		return in.explains(f, &in.Pod) && !failsWithout
	})
}

// suspect returns the root causes of the node's critical findings that fit.
func (in *inference) suspect(fits func(*report.Finding) bool) (causes []Cause) {
	for i := range in.node.Findings {
		if f := &in.node.Findings[i]; f.Severity == report.Critical && fits(f) {
			f = in.node.rootOf(f)
			if sameCode := func(c Cause) bool { return c.Code == f.Code }; !slices.ContainsFunc(causes, sameCode) && !in.agentSaid(sameCode) {
				causes = append(causes, Cause{
					Code: f.Code, Scope: report.ScopeNode, Confidence: report.Suspected, Severity: f.Severity, Basis: BasisNode,
					Summary: f.Summary, Confirm: f.Confirm, Fix: f.Fix,
				})
			}
		}
	}
	return causes
}

func (in *inference) hugePages() []Cause {
	if in.node == nil || len(in.node.Platform.HugePages) == 0 || !in.Pod.mayTouchHugePages() ||
		slices.ContainsFunc(pick(in.Nodes, in.comparison.FailingNodes), func(n Node) bool { return len(n.Platform.HugePages) == 0 }) {
		return nil
	}
	size := in.node.Platform.HugePages[len(in.node.Platform.HugePages)-1]
	return in.suspectNode(BasisNode, say.HugePagesSIGBUSFromStatus(in.Pod.Container, size))
}

// nodesDiffer leaves out findings: that failing nodes share one does not make it the cause.
func (in *inference) nodesDiffer() []Cause {
	var traits []string
	for _, d := range in.comparison.Differences {
		if d.Trait != TraitFindings {
			traits = append(traits, d.Trait.String())
		}
	}
	// One failing node differs from the rest by chance too often to overrule its agent.
	if in.comparison.Spread != SpreadSomeNodes || len(traits) == 0 || len(in.agents) > 0 && len(in.comparison.FailingNodes) < 2 {
		return nil
	}
	return in.suspectNode(BasisReplicas, say.NodesDifferTraits(strings.Join(traits, ", ")))
}

func (in *inference) suspectNode(basis Basis, phrase catalog.Phrase) []Cause {
	text := in.Codes.Say(phrase, platform.Standard())
	return []Cause{{Code: phrase.Code, Scope: report.ScopeNode, Confidence: report.Suspected, Basis: basis, Summary: text.Summary, Fix: string(text.Fix)}}
}

// ownFault words the pod's state as its own fault, if it can be, and says whether the status alone proves that.
func (r *Replica) ownFault() (phrase catalog.Phrase, certain bool) {
	describe := r.kubectl("describe", "pod", r.Name)
	switch limit := r.container().MemoryLimit; {
	case r.State == Unscheduled:
		return say.PodUnschedulableFromStatus(describe), true
	case r.State == Misconfigured:
		return say.WorkloadConfigErrorFromStatus(describe), true
	case r.State == NoImage:
		return say.WorkloadImagePullFromStatus(describe), r.failure.Manner == failure.Refused
	case r.State == OutOfMemory && limit != "": // else it was the node that ran out
		return say.WorkloadOOMKilledFromStatus(word(limit)), false
	case r.State == Crashing:
		return say.WorkloadCrashLoopFromStatus(r.readLog()), false
	case r.State == Unready:
		return say.PodNotReadyFromStatus(describe), false
	case r.State == NotStopping && r.facts.Finalizers && (r.facts.Finished || r.Node == ""):
		return say.PodFinalizerFromStatus(r.kubectl("get", "pod", r.Name, "-o", "jsonpath={.metadata.finalizers}")), true
	default:
		return catalog.Phrase{}, false
	}
}

func (r *Replica) readLog() fix.Steps {
	switch c := r.container(); {
	case c.Name == "":
		return r.kubectl("logs", r.Name, "--all-containers")
	case c.Running || c.Waiting != "":
		return r.kubectl("logs", r.Name, "-c", r.Container, "--previous")
	default:
		return r.kubectl("logs", r.Name, "-c", r.Container)
	}
}

func (r *Replica) kubectl(words ...string) fix.Steps { return fix.Kubectl(r.facts.Namespace, words...) }

// String is the trait's name in a sentence.
func (t Trait) String() string {
	return cmp.Or(map[Trait]string{TraitHugePages: "huge pages", TraitOS: "OS image", TraitKubelet: "kubelet version"}[t], string(t))
}
