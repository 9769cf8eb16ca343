package catalog

import (
	"cmp"
	"maps"
	"strings"

	"github.com/nodetriage/nodetriage/pkg/internal/platform"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

// Template is text with placeholders, {{name}} or {{name|fallback}}, and requests to the platform, such as {{restart kubelet}}.
type Template string

// Values fill placeholders, by name.
type Values map[string]string

// With returns a copy that also has those of the other values that are not empty.
func (v Values) With(others Values) Values {
	all := make(Values, len(v)+len(others))
	maps.Copy(all, v)
	for name, value := range others {
		all[name] = cmp.Or(value, all[name])
	}
	return all
}

// placeholder is what stands between double braces. It has a name, or else is a request or other text.
type placeholder struct {
	text, name, fallback string
	optional             bool
}

// alternatives separates the commands of one line. The first that the node can run is given, or else the last.
const alternatives = " ||| "

// Fill replaces each placeholder from the first set of values that has it, or else from the node's own.
// In a command, values are quoted for the shell, and the line is dropped if one is missing.
func (t Template) Fill(node platform.Platform, sets ...Values) string {
	lookUp := func(name string) string {
		for _, values := range sets {
			if values[name] != "" {
				return values[name]
			}
		}
		return node.Value(name)
	}
	var lines []string
	for line := range strings.SplitSeq(strings.TrimRight(string(t), "\n"), "\n") {
		// The platform may answer a request that has a line to itself with several, and with prose.
		if before, p, after, _ := cutPlaceholder(line); before == safetext.CommandIndent && after == "" {
			if steps, isRequest := node.Answer(p.text, lookUp("unit")); isRequest {
				lines = append(lines, string(steps))
				continue
			}
		}
		commands, isCommand := strings.CutPrefix(line, safetext.CommandIndent)
		if !isCommand {
			prose, _ := fillLine(line, node, lookUp, safetext.Line)
			lines = append(lines, prose)
			continue
		}
		chosen, found := "", false
		for alternative := range strings.SplitSeq(commands, alternatives) {
			if command, complete := fillLine(alternative, node, lookUp, safetext.Quote); complete && (!found || node.Missing(chosen) != "") {
				chosen, found = command, true
			}
		}
		if found {
			lines = append(lines, safetext.CommandIndent+chosen)
		}
	}
	return strings.Join(lines, "\n")
}

// fillLine reports false if a value is missing that has no fallback.
func fillLine(line string, node platform.Platform, lookUp, escape func(string) string) (filled string, complete bool) {
	complete = true
	filled = expand(line, func(p placeholder) string {
		switch value := lookUp(p.name); {
		case p.name == "":
			return p.answer(node, lookUp("unit"))
		case value == "":
			complete = complete && p.optional
			return p.fallback
		default:
			return escape(value)
		}
	})
	return filled, complete
}

// FillCommand is Fill for a template that is one command.
func (t Template) FillCommand(node platform.Platform, sets ...Values) string {
	return strings.TrimSpace((safetext.CommandIndent + t).Fill(node, sets...))
}

// Generic returns the text as for a standard node, with a name in capitals for each value that only a finding has.
func (t Template) Generic() string { return t.Fill(platform.Standard(), t.Capitals()) }

// Capitals returns its name in capitals for each value that only a finding has.
func (t Template) Capitals() Values {
	node, names := platform.Standard(), Values{}
	for _, p := range t.placeholders() {
		if p.name != "" && !p.optional && node.Value(p.name) == "" {
			names[p.name] = strings.ToUpper(p.name)
		}
	}
	return names
}

// GenericCommand is Generic for a template that is one command.
func (t Template) GenericCommand() string {
	return strings.TrimSpace((safetext.CommandIndent + t).Generic())
}

// answer returns the platform's command for a request. Other uses of double braces are left alone.
func (p placeholder) answer(node platform.Platform, unit string) string {
	if command, isRequest := node.Answer(p.text, unit); isRequest {
		return strings.TrimSpace(string(command))
	}
	return "{{" + p.text + "}}"
}

func (t Template) placeholders() (all []placeholder) {
	for _, p, rest, found := cutPlaceholder(string(t)); found; _, p, rest, found = cutPlaceholder(rest) {
		all = append(all, p)
	}
	return all
}

func expand(text string, replace func(placeholder) string) string {
	var out strings.Builder
	for {
		before, p, after, found := cutPlaceholder(text)
		if !found {
			return out.String() + text
		}
		out.WriteString(before)
		out.WriteString(replace(p))
		text = after
	}
}

func cutPlaceholder(text string) (before string, p placeholder, after string, found bool) {
	before, rest, _ := strings.Cut(text, "{{")
	p.text, after, found = strings.Cut(rest, "}}")
	if name, fallback, optional := strings.Cut(p.text, "|"); isName(name) {
		p.name, p.fallback, p.optional = name, fallback, optional
	}
	return before, p, after, found
}

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
	})
}
