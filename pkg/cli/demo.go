package cli

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/input"
)

// demoNode holds a made-up node's files, and demoText what its operator has typed and seen.
var (
	//go:embed demo/node
	demoNode embed.FS
	//go:embed demo/terminal.txt
	demoText string
)

func (p *program) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo",
		Short: "Diagnose a made-up broken node, with no cluster",
		Long:  "Runs explain on a built-in example: a few files of a node, and kubectl's output. It reads nothing of this machine.",
		Args:  cobra.NoArgs,
	}
	output := outputFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		files, err := fs.Sub(demoNode, "demo/node")
		if err != nil {
			return err
		}
		result, err := p.explain(command.Context(), host.FromFS(files), input.Options{Paths: []string{"-"}, Stdin: strings.NewReader(demoText)})
		if err == nil && *output == "text" {
			err = terminal.Show(p.stdout, introduceDemo)
		}
		if err == nil {
			err = p.show(result, *output)
		}
		if err == nil && *output == "text" {
			err = terminal.Show(p.stdout, concludeDemo)
		}
		p.status = exit.Sound // no node of the reader's is at fault
		return err
	}
	return command
}

func introduceDemo(page *terminal.Page) {
	page.Text("", "In this made-up cluster, CoreDNS keeps crashing:")
	page.Gap()
	for line := range strings.SplitSeq(strings.TrimSpace(demoText), "\n") {
		page.Verbatim("  ", line)
	}
	page.Gap()
	page.Text("", "From that and a copy of the node's files, nodetriage says:")
	page.Gap()
}

func concludeDemo(page *terminal.Page) {
	page.Gap()
	page.Steps("", "Try it on a fault of your own:\n  kubectl describe pod POD | nodetriage explain\n  journalctl -u kubelet --since -1h | nodetriage explain")
}
