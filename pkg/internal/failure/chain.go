package failure

import (
	"regexp"
	"strings"
	"sync"
)

// maxLead bounds the text before an errno that is searched for its call.
const maxLead = 1000

// Parse reads a chain of wrapped errors, such as a daemon's message without its header. Quotes must be unescaped.
func Parse(text string) Failure {
	f := outline(text)
	if found := mentions(text); len(found) > 0 {
		f.readCall(text, found[len(found)-1])
	}
	return f
}

// ParseAll returns a Failure for each errno in a text, which may join several errors.
func ParseAll(text string) []Failure {
	var all []Failure
	for _, errno := range mentions(text) {
		f := outline(text[:errno.end])
		f.readCall(text, errno)
		all = append(all, f)
	}
	return all
}

// outline fills in all that does not need an errno.
func outline(text string) Failure {
	// Older kubelets print the container's whole spec ahead of this error.
	const afterSpec = "} start failed in pod "
	skipped := max(strings.LastIndex(text, afterSpec), 0)
	text = text[skipped:]
	stage, manner, opening := stageOf(text)
	f := Failure{Opening: skipped + opening, Operation: Unknown, Place: Nowhere, Innermost: innermost(text)}
	f.at(stage, manner, text)
	return f
}

// structuredError finds the error among the fields of a structured message.
var structuredError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:err|error|output)="(.*?)"(?: \w+=|$)`) })

func innermost(text string) string {
	if strings.Contains(text, `="`) {
		if found := structuredError().FindStringSubmatch(text); found != nil {
			text = found[1]
		}
	}
	// An error that was quoted inside another has its closing quote left. containerd adds its class to one from a shim.
	if strings.Contains(text, `: "`) && strings.HasSuffix(text, `"`) && strings.Count(lastLink(text), `"`)%2 == 1 {
		text = strings.TrimSuffix(text, `"`)
	}
	return strings.TrimSpace(lastLink(strings.TrimSuffix(strings.TrimRight(text, ": "), ": unknown")))
}

func lastLink(text string) string {
	if at := strings.LastIndex(text, ": "); at >= 0 {
		return text[at+len(": "):]
	}
	return text
}

// readCall fills in the call that returned an errno.
func (f *Failure) readCall(text string, errno mention) {
	offset := max(errno.start-maxLead, 0)
	lead := trimJoint(text[offset:errno.start])
	operation, start := operationOf(lead, errno.errno)
	// Node.js puts the call last.
	if strings.HasPrefix(text[errno.end:], ", watch") {
		operation, start = Watch, len(lead)
	}
	f.Errno, f.Operation, f.Start, f.End = errno.errno, operation, offset+start, errno.end
	if start == len(lead) {
		f.Start = errno.start
	}
	f.readArguments(lead[start:])
	// It is the mount that is dead, whichever file the call touched.
	if f.Errno.deadMount() {
		if found := volumePath().FindStringIndex(lead); found != nil {
			f.Path, f.Start = lead[found[0]:found[1]], min(f.Start, offset+found[0])
		}
	}
	if f.Opening > f.Start || f.Opening < offset {
		f.Opening = f.Start
	}
	f.locate()
}

// trimJoint removes what joins an error to the one that wraps it.
func trimJoint(lead string) string {
	lead = strings.TrimRight(lead, `" `)
	for _, joint := range []string{":", ": err", " err=", " error="} {
		lead = strings.TrimSuffix(lead, joint)
	}
	return lead
}

// readArguments takes apart a call as Go and most commands print it: a verb, then paths or an address.
func (f *Failure) readArguments(call string) {
	words := strings.Split(call, " ")
	for i := range words {
		words[i] = strings.Trim(words[i], "\"'`:,;()")
	}
	if f.Operation == Socket {
		f.Call, f.Address = words[0], words[2]
		if _, remote, connected := strings.Cut(f.Address, "->"); connected {
			f.Address = remote
		}
		return
	}
	for i, word := range words {
		if strings.HasPrefix(word, "/") {
			if f.Path = word; i > 0 && (i == 1 || f.Operation == File) {
				f.Call = words[0]
			}
			return
		}
	}
}
