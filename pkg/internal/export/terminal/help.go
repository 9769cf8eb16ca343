package terminal

import (
	"strings"

	"github.com/spf13/cobra"
)

// FitHelp has a program's help wrapped to the screen. Call it once the program has all its commands.
func FitHelp(root *cobra.Command) {
	usual := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		var help strings.Builder
		out := command.OutOrStdout()
		command.SetOut(&help)
		usual(command, args)
		_ = Show(out, func(page *Page) { // as cobra does, for help
			for line := range strings.Lines(help.String()) {
				page.helpLine(strings.TrimRight(line, " \n"))
			}
		})
	})
}

// helpLine wraps a description beneath its own start, or beneath its flag if that leaves too little room.
func (p *Page) helpLine(line string) {
	const leastRoom = 30
	text := strings.TrimLeft(line, " ")
	name, description, inColumns := strings.Cut(text, "  ")
	if !inColumns && strings.HasPrefix(line, "  ") && !strings.Contains(text, "nodetriage ") {
		name, description, inColumns = strings.Cut(text, " ") // the longest command's name has only one space after it
	}
	lead := line[:len(line)-len(strings.TrimLeft(description, " "))]
	switch {
	case length(line) <= p.Width() || p.Columns == 0:
		p.text.WriteString(line + "\n")
	case inColumns && p.Width()-len(lead) >= leastRoom:
		p.Text(lead, description)
	case inColumns:
		p.Text(line[:len(line)-len(text)], name)
		p.Text("          ", description)
	case text != line:
		p.Command(line[:len(line)-len(text)], text)
	default:
		p.Text("", line)
	}
}
