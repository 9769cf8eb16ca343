package report

import "time"

// What the agent writes on its Node.
const (
	VerdictAnnotation  = "nodetriage.io/verdict"  // a Verdict
	SummaryAnnotation  = "nodetriage.io/summary"  // one line
	FindingsAnnotation = "nodetriage.io/findings" // an Annotation, as JSON
	RenewedAnnotation  = "nodetriage.io/renewed"  // a time in RFC 3339, renewed each minute while the Node is not Ready
	HistoryAnnotation  = "nodetriage.io/history"  // a History, as JSON; absent until a finding has ended
	// ConditionsAnnotation lists, with commas, the types of the further conditions that the agent keeps. It is absent without any.
	ConditionsAnnotation = "nodetriage.io/conditions"
	ConditionType        = "NodeTriageProblem"
)

// Annotation is the value of FindingsAnnotation, at most 4 KiB of JSON.
type Annotation struct {
	SchemaVersion int `json:"schemaVersion"`
	// Blame is the report's, and so may be that of a finding which is not listed here.
	Blame Blame `json:"blame,omitempty"`
	// Findings are the node findings, without evidence or pods. The last ones
	// lose their Fix, then their Summary, when there is no room.
	Findings []Finding `json:"findings"`
	// Omitted counts the findings that did not fit at all.
	Omitted int `json:"omitted"`
	// Blind names the sources that could not be read.
	Blind []string `json:"blind"`
}

// History is the value of HistoryAnnotation, at most 4 KiB of JSON.
type History struct {
	SchemaVersion int `json:"schemaVersion"`
	// Ended has the latest to end first. Older ones lose their Summary, and then their place, when there is no room.
	Ended []Episode `json:"ended"`
}

// Episode is a node finding that has ended.
type Episode struct {
	Code    string `json:"code"`
	Subject string `json:"subject,omitempty"`
	// Severity, Confidence, CausedBy and Summary are as they were at its worst.
	Severity   Severity   `json:"severity,omitempty"`
	Confidence Confidence `json:"confidence,omitempty"`
	CausedBy   string     `json:"causedBy,omitempty"`
	Summary    string     `json:"summary,omitempty"`
	Since      time.Time  `json:"since,omitzero"`
	// Until is when an agent first saw it gone.
	Until time.Time `json:"until,omitzero"`
	// Returns counts how often it cleared and soon came back between Since and Until.
	Returns int      `json:"returns,omitempty"`
	Changes []Change `json:"changes,omitempty"`
}
