package kubernetes

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/pods"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// maxMessage bounds an Event's message, in bytes.
const maxMessage = 1000

// lead answers "node or app?" before anything else.
func lead(f *report.Finding, result *report.Report, pod string) string {
	nodeSuspected := slices.ContainsFunc(result.Findings, func(other report.Finding) bool {
		return other.Scope == report.ScopeNode && slices.Contains(other.Pods, pod)
	})
	confidence := f.Confidence
	if f.Scope != report.ScopeNode && (nodeSuspected || !result.Complete) {
		confidence = report.Suspected
	}
	return kubeapi.Lead(result.Node, f.Blame, confidence)
}

var namedPod = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[Pp]od ([a-z0-9-]+)/`) })

// podMessage names no pod of another namespace, since its reader may have rights to only this one.
func podMessage(f *report.Finding, result *report.Report, pod *pods.Pod, nodePods []pods.Pod) string {
	summary := f.Summary
	fix := strings.Join(slices.DeleteFunc(strings.Split(f.Fix, "\n"), func(line string) bool {
		_, rest, found := strings.Cut(line, "kubectl -n ")
		return found && !strings.HasPrefix(rest, pod.Namespace+" ")
	}), "\n")
	hide := func(namespace string) {
		if namespace != pod.Namespace && (strings.Contains(summary, namespace+"/") || strings.Contains(fix, namespace+"/")) {
			// Not in the middle of a path: a namespace may be called etc.
			name := regexp.MustCompile(`(^|[^\w./-])` + regexp.QuoteMeta(namespace) + `/[a-z0-9./-]*[a-z0-9]`)
			summary, fix = name.ReplaceAllString(summary, "${1}[another namespace]"), name.ReplaceAllString(fix, "${1}[another namespace]")
		}
	}
	for i := range nodePods {
		hide(nodePods[i].Namespace)
	}
	for _, key := range f.Pods { // some may have left the node
		namespace, _, _ := strings.Cut(key, "/")
		hide(namespace)
	}
	for _, named := range namedPod().FindAllStringSubmatch(summary, -1) { // such as one that filled the disk
		hide(named[1])
	}
	return withFix(lead(f, result, pod.Key())+summary, fix)
}

// nodeMessage gives the changes before the fix, and as many of the latest as leave that some room. The Event's annotation has all.
func nodeMessage(f *report.Finding) string {
	const roomForFix = 300
	var changes []string
	for _, change := range f.Changes {
		changes = append(changes, change.String()+" at "+change.At.UTC().Format(time.TimeOnly))
	}
	for ; len(changes) > 0; changes = changes[1:] {
		if message := f.Summary + " Before it (UTC): " + strings.Join(changes, "; ") + "."; len(message) < maxMessage-roomForFix {
			return withFix(message, f.Fix)
		}
	}
	return withFix(f.Summary, f.Fix)
}

// withFix adds the lines of a fix to a message, with its commands in backquotes. It stops
// before a line that would not fit, since half a command is worse than none.
func withFix(message, fix string) string {
	const more = " ..."
	for step := range strings.SplitSeq(fix, "\n") {
		if command, found := strings.CutPrefix(step, safetext.CommandIndent); found {
			step = "`" + command + "`"
		}
		longer := strings.TrimSpace(message + " " + step)
		if len(longer+more) > maxMessage {
			return message + more
		}
		message = longer
	}
	return message
}

// perTry matches what differs between two tries that fail alike: ids, ports and the numbers in temporary names.
var perTry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9a-f]{12,}|\d{5,}`) })

func saysTheSame(a, b string) bool {
	return a == b || perTry().ReplaceAllString(a, "") == perTry().ReplaceAllString(b, "")
}
