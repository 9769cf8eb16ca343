// Package plugin holds the commands of kubectl nodetriage.
package plugin

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

// program is one run of the plugin.
type program struct {
	version        string
	stdout, stderr io.Writer
	now            time.Time
	// status is the exit status; an error with status still 0 is bad usage or input.
	status int

	kubeconfig, agentNamespace string
	overrides                  clientcmd.ConfigOverrides
}

// Main runs the plugin with the process's arguments, and returns its exit status.
// With an empty version, it takes the module's.
func Main(version string) int {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	// client-go also logs the errors that it returns.
	klog.SetSlogLogger(slog.New(slog.DiscardHandler))
	p := &program{version: version, stdout: os.Stdout, stderr: os.Stderr, now: time.Now()}
	return p.run(context.Background(), os.Args[1:])
}

func (p *program) run(ctx context.Context, args []string) int {
	root := &cobra.Command{
		Use:         "kubectl-nodetriage",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl nodetriage"},
		Long:        "kubectl nodetriage shows what the nodetriage agents have found: is it the node or the app, why, and what fixes it?\n\n" + exit.Help,
		Version:     p.version, SilenceUsage: true, SilenceErrors: true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true}, // kubectl completes a plugin through kubectl_complete-nodetriage
	}
	flags := root.PersistentFlags()
	flags.StringVar(&p.kubeconfig, clientcmd.RecommendedConfigPathFlag, "", "Path to the kubeconfig file to use")
	flags.StringVar(&p.agentNamespace, "agent-namespace", "", `Where to look for the agents if you may not list pods in every namespace (default "`+shippedNamespace+`")`)
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	clientcmd.BindOverrideFlags(&p.overrides, flags, names)

	root.AddCommand(p.statusCommand(), p.whyCommand(), p.historyCommand(), p.silenceCommand(), p.cleanCommand())
	terminal.FitHelp(root)
	root.SetArgs(args)
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		p.warn(err.Error())
		if p.status == exit.Sound {
			return exit.Usage
		}
	}
	return p.status
}

func (p *program) warn(text string) { fmt.Fprintln(p.stderr, "kubectl nodetriage:", oneLine(text)) }

func oneLine(text string) string {
	return safetext.Cut(safetext.Line(strings.Join(strings.Fields(text), " ")), 600)
}
