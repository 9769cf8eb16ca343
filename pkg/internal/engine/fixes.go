package engine

import (
	"strings"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/fix"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// makeSafe takes out of a built-in fix what the node cannot run, and what destroys data unless the cause is sure.
// Log lines are not, if the gates found no harm to bear them out.
func (d *diagnosis) makeSafe(f *report.Finding) {
	if !d.Codes.Lookup(f.Code).BuiltIn {
		return
	}
	steps, open := fix.Steps(f.Fix), d.next.find(f.Code, f.Subject)
	if f.Confidence != report.Confirmed || open.FromLogs && f.Severity != open.Severity {
		steps = fix.Harmless(steps)
	}
	f.Fix, f.Confirm = string(d.facts.Platform.Adapt(steps)), d.facts.Platform.AdaptCommand(f.Confirm)
}

// FirstStep returns the opening of a code's general fix on one line, with its command as this node would run it.
// It holds nothing of any finding, so a node has one for each code.
func FirstStep(code *catalog.Code, s *snapshot.Snapshot) string {
	const longest = 400
	node := platformOf(s)
	lines := strings.Split(string(code.Fix), "\n")
	opening := lines[0]
	if strings.HasSuffix(opening, ":") && len(lines) > 1 && strings.HasPrefix(lines[1], safetext.CommandIndent) {
		// A command about "the unit" would be the kubelet's, whichever has failed.
		if command := catalog.Template(lines[1]); command.Fill(node) == command.Fill(node, catalog.Values{"unit": "another"}) {
			opening += "\n" + lines[1]
		}
	}
	steps := fix.Steps(catalog.Template(opening).Fill(node, catalog.Template(lines[0]).Capitals()))
	if code.BuiltIn {
		steps = node.Adapt(fix.Harmless(steps))
	}
	first, rest, _ := strings.Cut(string(steps), "\n")
	if command, _, _ := strings.Cut(rest, "\n"); command != "" && len(first+command) < longest {
		first += " " + strings.TrimSpace(command)
	} else if lead, introduces := strings.CutSuffix(first, ":"); introduces {
		first = lead + "."
	}
	return safetext.Cut(safetext.Line(strings.TrimSpace(first)), longest)
}
