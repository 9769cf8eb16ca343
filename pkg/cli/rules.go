package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/logs"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

func (p *program) rulesCommand() *cobra.Command {
	command := &cobra.Command{Use: "rules", Short: "Work with log rules", Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	command.AddCommand(&cobra.Command{
		Use:   "test [FILE]",
		Short: "Run each rule's examples",
		Long:  "Runs the examples and counterexamples of the built-in rules, and of those in the configuration file.\nExit status 1 means that one failed.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				p.configFile = args[0]
			}
			settings, err := p.load(p.configFile)
			if err != nil {
				return err
			}
			passed, failed := 0, 0
			for _, code := range settings.Engine.Codes.Codes {
				for _, rule := range code.Rules {
					failures := logs.CheckExamples(rule)
					for _, failure := range failures {
						fmt.Fprintf(p.stdout, "FAIL %s, the rule %s, %s\n", code.Code, cmp.Or(rule.ID, fmt.Sprint("at line ", rule.Match.Line)), safetext.Line(failure.Error()))
					}
					if len(failures) == 0 {
						passed++
					} else {
						failed, p.status = failed+1, exit.Fault
					}
				}
			}
			fmt.Fprintf(p.stdout, "rules: %d passed, %d failed\n", passed, failed)
			return nil
		},
	})
	return command
}
