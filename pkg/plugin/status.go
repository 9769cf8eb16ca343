package plugin

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
)

// yamlBatch is how many nodes are converted at once. In a larger batch, the library spends its time growing buffers.
const yamlBatch = 25

func (p *program) statusCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "status [NODE...]",
		Short: "Show the fleet's faults, worst first, or some nodes' findings whole",
		Example: "  kubectl nodetriage status\n  kubectl nodetriage status -l pool=gpu -o wide\n" +
			"  kubectl nodetriage status worker-1",
		ValidArgsFunction: p.completeNodes,
	}
	output := outputFlag(command)
	selector := command.Flags().StringP("selector", "l", "", "Label selector for the nodes")
	command.RunE = func(command *cobra.Command, names []string) (err error) {
		if len(names) > 0 && *selector != "" {
			return errors.New("give node names or --selector, not both")
		}
		for i := range names {
			if names[i], err = nodeName(names[i]); err != nil {
				return err
			}
		}
		if err := checkSelector(*selector); err != nil {
			return err
		}
		status, err := p.survey(command.Context(), slices.Compact(slices.Sorted(slices.Values(names))), *selector)
		if err != nil {
			return err
		}
		if err = p.writeStatus(&status, *output, len(names) > 0); err == nil {
			p.status = exit.Of(status.Verdict())
		}
		return err
	}
	return command
}

func (p *program) survey(ctx context.Context, names []string, selector string) (fleet.Status, error) {
	c, err := p.connect()
	if err != nil {
		return fleet.Status{}, err
	}
	var (
		listing   sync.WaitGroup
		agents    *fleet.Agents
		agentsErr error
		onNode    string
	)
	if len(names) == 1 {
		onNode = names[0]
	}
	ctx, cancel := context.WithCancel(ctx)
	defer listing.Wait()
	defer cancel()
	listing.Go(func() {
		agents, agentsErr = c.agents(ctx, onNode, cmp.Or(p.agentNamespace, p.overrides.Context.Namespace))
	})

	nodes := make([]fleet.Node, len(names))
	for i, name := range names {
		if nodes[i], err = c.node(ctx, name); err != nil {
			return fleet.Status{}, p.failed(err)
		}
	}
	if len(names) == 0 {
		if err := c.eachNode(ctx, selector, func(node *corev1.Node) { nodes = append(nodes, fleet.NodeOf(node, p.now)) }); err != nil {
			p.status = exit.CannotTell
			return fleet.Status{}, err
		}
	}
	listing.Wait()
	status := fleet.Survey(nodes, agents)
	if agentsErr != nil {
		status.Unseen = []string{oneLine(agentsErr.Error())}
	}
	return status, nil
}

func (p *program) writeStatus(status *fleet.Status, output format, whole bool) error {
	if output == formatYAML && len(status.Nodes) > 0 {
		return streamYAML(p.stdout, status)
	}
	return write(p.stdout, output, status, func(page *terminal.Page) {
		switch {
		case output == formatWide:
			page.Toned(terminal.ToneOf(status.Verdict()), "", headline(status))
			nodeTable(page, status.Nodes)
			fleetSilences(page, status.Nodes, len(status.Nodes))
		case whole:
			nodesWhole(page, status.Nodes)
		default:
			page.Toned(terminal.ToneOf(status.Verdict()), "", headline(status))
			groupTable(page, status.Groups, p.now)
			groupAdvice(page, status)
			fleetSilences(page, status.Nodes, shownSilenced)
		}
		remarks(page, "Not seen  ", status.Unseen)
	})
}

// streamYAML converts a few nodes at a time. The library holds several trees of a document, 100 MiB for 5,000 nodes.
func streamYAML(out io.Writer, status *fleet.Status) error {
	err := writeYAML(out, struct {
		*fleet.Status
		Nodes []fleet.Node `json:"nodes,omitempty"` // hides the Status's own
	}{Status: status})
	if err == nil {
		_, err = io.WriteString(out, "nodes:\n")
	}
	for nodes := range slices.Chunk(status.Nodes, yamlBatch) {
		if err == nil {
			err = writeYAML(out, nodes)
		}
	}
	return err
}
