package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/pkg/internal/input"
	"github.com/nodetriage/nodetriage/pkg/internal/sources"
	"github.com/nodetriage/nodetriage/pkg/report"
)

func (p *program) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain [FILE...]",
		Short: "Diagnose saved logs, pasted text or a copy of a node's files",
		Long: "Diagnoses files, folders, archives, journal files, a capture, or standard input (-). It takes logs in any usual form and the\n" +
			"output of kubectl, systemctl and kubeadm, mixed with prose. It reads nothing of this machine unless given --host-root.",
		Example: "  journalctl -u kubelet -u containerd --since -1h | nodetriage explain\n" +
			"  kubectl describe pod web-0 | nodetriage explain\n  nodetriage explain sosreport-worker-1.tar.xz",
	}
	output := outputFlag(command)
	hostRoot := command.Flags().String("host-root", "", "`directory` with a copy of the node's files; a partial one is fine")
	command.RunE = func(_ *cobra.Command, paths []string) (err error) {
		var root *host.Root
		if *hostRoot != "" {
			if root, err = host.New(*hostRoot); err != nil {
				return err
			}
		} else if len(paths) == 0 {
			paths = []string{"-"}
		}
		result, err := p.explain(command.Context(), root, input.Options{Paths: paths, Stdin: p.stdin})
		if err != nil {
			return err
		}
		return p.show(result, *output)
	}
	return command
}

// explain diagnoses the options' paths, with the copy of a node's files if root is not nil.
func (p *program) explain(ctx context.Context, root *host.Root, options input.Options) (*report.Report, error) {
	settings, err := p.load(p.configFile)
	if err != nil {
		return nil, err
	}
	shown := progress{out: p.stderr}
	defer shown.clear()
	options.Gathering, options.Watch = settings.Engine.Gathering(), shown.watch
	if root != nil {
		options.Gathering.Root, options.Gathering.Node = root, sources.HostName(root)
	}
	read, err := input.Read(ctx, options)
	if err != nil {
		return nil, err
	}
	if read.Capture != nil {
		return &read.Capture.Report, nil
	}
	return new(settings.Engine.Explain(read.Nodes, read.Sources)), nil
}
