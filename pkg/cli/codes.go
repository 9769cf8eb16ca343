package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// codeJSON is a code as `codes -o json` gives it.
type codeJSON struct {
	Code        string          `json:"code"`
	Area        string          `json:"area"`
	Scope       report.Scope    `json:"scope"`
	Severity    report.Severity `json:"severity"`
	Drain       bool            `json:"drain"`
	Title       string          `json:"title"`
	Explanation string          `json:"explanation"`
	Fix         string          `json:"fix"`
	Runbook     string          `json:"runbook,omitempty"`
}

func (p *program) codesCommand() *cobra.Command {
	command := &cobra.Command{Use: "codes [CODE]", Short: "List the finding codes, or explain one", Args: cobra.MaximumNArgs(1)}
	output := outputFlag(command)
	command.ValidArgsFunction = func(_ *cobra.Command, given []string, prefix string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		if settings, err := p.load(p.configFile); err == nil && len(given) == 0 {
			for _, code := range settings.Engine.Codes.Codes {
				if strings.HasPrefix(code.Code, prefix) {
					offers = append(offers, cobra.CompletionWithDesc(code.Code, safetext.Line(code.Title)))
				}
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		settings, err := p.load(p.configFile)
		if err != nil {
			return err
		}
		codes := settings.Engine.Codes.Codes
		if len(args) == 1 {
			codes = slices.DeleteFunc(slices.Clone(codes), func(code *catalog.Code) bool { return !strings.EqualFold(code.Code, args[0]) })
		}
		switch {
		case len(codes) == 0:
			return fmt.Errorf("no code is named %q; nodetriage codes lists them", args[0])
		case *output == "json":
			var all []codeJSON
			for _, c := range codes {
				all = append(all, codeJSON{c.Code, c.Area, c.Scope(), c.Severity, c.Drain, c.Title, c.Explanation, c.Fix.Generic(), c.Runbook})
			}
			return terminal.WriteJSON(p.stdout, all)
		case len(args) == 1:
			return terminal.WriteCode(p.stdout, codes[0])
		default:
			return terminal.WriteCodes(p.stdout, codes)
		}
	}
	return command
}
