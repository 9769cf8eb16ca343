package plugin

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// format is the value of --output.
type format string

const (
	formatText format = "text"
	formatWide format = "wide"
	formatJSON format = "json"
	formatYAML format = "yaml"
)

func (f *format) String() string { return string(*f) }
func (*format) Type() string     { return "format" }

func (f *format) Set(value string) error {
	if !slices.Contains([]format{formatText, formatWide, formatJSON, formatYAML}, format(value)) {
		return errors.New("use text, wide, json or yaml")
	}
	*f = format(value)
	return nil
}

func outputFlag(command *cobra.Command) *format {
	output := new(formatText)
	command.Flags().VarP(output, "output", "o", "text, wide, json or yaml")
	completeFlag(command, "output", string(formatText), string(formatWide), string(formatJSON), string(formatYAML))
	return output
}

// write prints a result as data, or as layOut puts it on a page.
func write[T fleet.Status | fleet.Answer | fleet.History](out io.Writer, output format, result *T, layOut func(*terminal.Page)) (err error) {
	switch output {
	case formatJSON:
		err = terminal.WriteJSON(out, result)
	case formatYAML:
		err = writeYAML(out, result)
	default:
		err = terminal.Show(out, layOut)
	}
	if err != nil {
		return fmt.Errorf("write the result: %w", err)
	}
	return nil
}

func writeYAML[T any](out io.Writer, value T) error {
	text, err := yaml.Marshal(value)
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

func newTable(header ...string) *terminal.Table { return &terminal.Table{Header: header, Gap: 3} }

// addTable adds a table after an empty line, if it has rows.
func addTable(page *terminal.Page, table *terminal.Table) {
	if len(table.Rows) > 0 {
		page.Gap()
		page.Table(table)
	}
}

// advice is what is wrong and what to type.
type advice struct {
	summary, confirm, fix string
	changes               []report.Change
	since                 time.Time
}

func adviceOf(f *report.Finding) advice {
	fix := cmp.Or(f.Fix, "The annotation has no room for it. Run nodetriage check on the node, or for the general fix:\n"+safetext.Command("nodetriage", "codes", f.Code))
	return advice{cmp.Or(f.Summary, f.Subject), f.Confirm, fix, f.Changes, f.Since}
}

// add puts it beneath a heading.
func (a advice) add(page *terminal.Page, tone terminal.Tone, heading string) {
	page.Gap()
	page.Toned(tone, "", heading)
	if a.summary != "" {
		page.Text("  ", a.summary)
	}
	page.Changes("  Changed   ", a.changes, a.since)
	if a.confirm != "" {
		page.Command("  Confirm   ", a.confirm)
	}
	if a.fix != "" {
		page.Steps("  Fix       ", a.fix)
	}
}

func inUTC(at time.Time) string { return at.UTC().Format(time.DateTime) + " UTC" }

// remarks adds lines that share a lead, after an empty line.
func remarks(page *terminal.Page, lead string, lines []string) {
	if len(lines) > 0 {
		page.Gap()
		page.Steps(lead, strings.Join(lines, "\n"))
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
