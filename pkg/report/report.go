// Package report defines what nodetriage tells other programs: the JSON that
// its commands print, and the annotations and condition that it puts on a Node.
package report

import "time"

// SchemaVersion is the version of Report and of Annotation. Fields are only ever added to it.
const SchemaVersion = 1

// Report is the diagnosis of one node.
type Report struct {
	SchemaVersion int     `json:"schemaVersion"`
	Node          string  `json:"node"`
	Verdict       Verdict `json:"verdict"`
	// Blame is that of the first finding. A report without findings has none.
	Blame Blame `json:"blame,omitempty"`
	// Complete is true if every source that this node should have was read.
	Complete bool `json:"complete"`
	// Findings is never nil. Root causes come first.
	Findings []Finding `json:"findings"`
	// Ended are the faults that saved input shows to be over. They have no part in the verdict.
	Ended   []Ended  `json:"ended,omitempty"`
	Sources []Source `json:"sources"`
	// Absent are the sources that this platform offers to no pod. They are not among Sources, and leave the report complete.
	Absent []Absent `json:"absent,omitempty"`
}

// Absent is a source that a platform does not offer.
type Absent struct {
	Name string `json:"name"`
	// Reason also says what goes unseen.
	Reason string `json:"reason"`
}

// Ended is a fault that is over.
type Ended struct {
	Code string `json:"code"`
	// Nodes and Pods are those that it was seen on, if they are known.
	Nodes   []string `json:"nodes,omitempty"`
	Pods    []string `json:"pods,omitempty"`
	Summary string   `json:"summary"`
	// Proof says what shows that it is over.
	Proof string `json:"proof"`
	// Since and Until are when it was first and last seen. Undated input has neither.
	Since time.Time `json:"since,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

// Verdict answers "is it the node or the app?".
type Verdict string

// The verdicts. The first that fits applies.
const (
	VerdictNode     Verdict = "node"     // a confirmed critical node finding
	VerdictAtRisk   Verdict = "at-risk"  // any other node finding
	VerdictWorkload Verdict = "workload" // only workload findings
	VerdictHealthy  Verdict = "healthy"  // no finding, and every source was read
	VerdictUnknown  Verdict = "unknown"  // no finding, but not everything could be read
)

// Finding is one fault, identified by its Code and Subject.
type Finding struct {
	Code string `json:"code"`
	// Subject is the file, process, mount, limit or workload at fault. It may be empty.
	Subject    string     `json:"subject"`
	Area       string     `json:"area"`
	Scope      Scope      `json:"scope"`
	Severity   Severity   `json:"severity"`
	Confidence Confidence `json:"confidence"`
	// Blame says whose fault it is, and Confidence how sure that is.
	Blame Blame `json:"blame,omitempty"`
	// Stage is the step of their life at which pods fail, if they do.
	Stage string `json:"stage,omitempty"`
	// Node is the one that saved input shows the fault on. If it shows it on several, Nodes has them instead.
	Node  string   `json:"node,omitempty"`
	Nodes []string `json:"nodes,omitempty"`
	// CausedBy is the code of the finding that this one is a symptom of.
	CausedBy string `json:"causedBy,omitempty"`
	Summary  string `json:"summary"`
	// Fix is lines of prose and commands. A line that starts with two spaces is a shell command.
	Fix string `json:"fix"`
	// Confirm is a command that settles a suspected finding.
	Confirm string `json:"confirm,omitempty"`
	// Runbook is the address of the code's page.
	Runbook string `json:"runbook,omitempty"`
	// Pods are the pods hurt, as namespace/name.
	Pods     []string   `json:"pods,omitempty"`
	Evidence []Evidence `json:"evidence,omitempty"`
	// Since is when the fault was first seen. Undated input has none.
	Since time.Time `json:"since,omitzero"`
	// Changes are what changed on the node shortly before that, oldest first. They are leads, not proof.
	Changes []Change `json:"changes,omitempty"`
	// SilencedUntil is set while its code, or that of its cause, is silenced on this node.
	SilencedUntil time.Time `json:"silencedUntil,omitzero"`
}

// Faulty reports whether the finding is certain, and pods are failing because of the node.
func (f *Finding) Faulty() bool {
	return f.Scope == ScopeNode && f.Severity == Critical && f.Confidence == Confirmed
}

// Scope says whether a finding is about the node. Only those that are go on the Node, and raise alerts.
type Scope string

// The scopes.
const (
	ScopeNode     Scope = "node"
	ScopeWorkload Scope = "workload"
)

// Blame says whose fault a finding is.
type Blame string

// Those who may be blamed.
const (
	BlameNode     Blame = "node"
	BlameWorkload Blame = "workload"
	BlameCluster  Blame = "cluster" // the control plane, capacity, a controller, a webhook, a registry, the cloud
	BlameUnclear  Blame = "unclear"
)

// Severity says how bad a finding is.
type Severity string

// The severities.
const (
	Critical Severity = "critical" // pods are failing
	Warning  Severity = "warning"  // they will, or may
)

// Confidence says how sure a finding is.
type Confidence string

// The confidences.
const (
	Confirmed Confidence = "confirmed"
	Suspected Confidence = "suspected"
)

// Evidence is a short, redacted excerpt and where it was read.
type Evidence struct {
	Source string `json:"source"`
	Text   string `json:"text"`
}

// Source says whether one kind of input could be read.
type Source struct {
	Name  string `json:"name"`
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
	// Entries and Lost count the log entries read, and those known to be gone unread.
	Entries uint64 `json:"entries,omitempty"`
	Lost    uint64 `json:"lost,omitempty"`
}

// Blind returns the names of the sources that could not be read.
func (r *Report) Blind() []string {
	names := []string{}
	for _, source := range r.Sources {
		if !source.OK {
			names = append(names, source.Name)
		}
	}
	return names
}
