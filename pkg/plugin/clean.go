package plugin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// annotationPrefix is all that the admission policy lets an agent write, so it covers what newer agents add.
const annotationPrefix = "nodetriage.io/"

// dryRun is the value of --dry-run, as kubectl has it.
type dryRun string

const (
	dryRunNone   dryRun = "none"
	dryRunClient dryRun = "client"
	dryRunServer dryRun = "server"
)

func (d *dryRun) String() string { return string(*d) }
func (*dryRun) Type() string     { return "mode" }

func (d *dryRun) Set(value string) error {
	if *d = dryRun(value); *d != dryRunNone && *d != dryRunClient && *d != dryRunServer {
		return errors.New("use none, client or server")
	}
	return nil
}

// marked is a Node that has something of ours.
type marked struct {
	name                    string
	annotations, conditions []string
}

func (p *program) cleanCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "clean",
		Short:   "Remove nodetriage's annotations and conditions from Nodes, after an uninstall",
		Example: "  kubectl nodetriage clean --dry-run\n  kubectl nodetriage clean -l pool=gpu",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags, dry := command.Flags(), dryRunNone
	selector := flags.StringP("selector", "l", "", "Label selector for the nodes")
	force := flags.Bool("force", false, "Clean even where an agent runs, or may run")
	flags.VarPF(&dry, "dry-run", "", "Change nothing. With server, the API server checks each patch").NoOptDefVal = string(dryRunClient)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := checkSelector(*selector); err != nil {
			return err
		}
		return p.clean(command.Context(), *selector, dry, *force)
	}
	return command
}

func (p *program) clean(ctx context.Context, selector string, dry dryRun, force bool) error {
	c, err := p.connect()
	if err != nil {
		return err
	}
	// Agents first: one that is seen to be gone cannot mark a Node after the Nodes are listed.
	agents, agentsErr := c.agents(ctx, "", cmp.Or(p.agentNamespace, p.overrides.Context.Namespace))
	var dirty []marked
	var running []string
	err = c.eachNode(ctx, selector, func(node *corev1.Node) {
		if agent := agents.On(node.Name); agent == fleet.Ready || agent == fleet.NotReady {
			running = append(running, node.Name)
		}
		if m, found := marks(node); found {
			dirty = append(dirty, m)
		}
	})
	if err != nil {
		return p.failed(err)
	}
	var objection error
	switch {
	case force:
	case len(running) > 0:
		objection = fmt.Errorf("an agent still runs on %s, and would write it all back: uninstall it and wait for its pods to go, or use --force", terminal.Few(running, 2))
	case agentsErr != nil:
		objection = fmt.Errorf("cannot see %w; if they are gone, use --force", agentsErr)
	}
	if objection != nil && dry == dryRunNone {
		if agentsErr != nil {
			p.status = exit.CannotTell
		}
		return objection
	} else if objection != nil {
		p.warn("a real run would refuse: " + objection.Error())
	}

	if len(dirty) == 0 {
		fmt.Fprintln(p.stdout, "Nothing to clean.")
	}
	for done, m := range dirty {
		if err := c.unmark(ctx, m, dry); apierrors.IsNotFound(err) {
			continue // it has left the cluster
		} else if err != nil {
			return p.failed(c.explain(fmt.Sprintf("clean node %s (%d of %d left)", m.name, len(dirty)-done, len(dirty)), err))
		}
		if dry == dryRunNone {
			fmt.Fprintf(p.stdout, "node/%s cleaned\n", safetext.Line(m.name))
		} else {
			fmt.Fprintf(p.stdout, "node/%s would be cleaned (%s dry run)\n", safetext.Line(m.name), dry)
		}
	}
	return nil
}

func marks(node *corev1.Node) (m marked, found bool) {
	m.name, m.conditions = node.Name, kubeapi.FurtherConditions(node)
	for key := range node.Annotations {
		if strings.HasPrefix(key, annotationPrefix) || strings.HasPrefix(key, kubeapi.SilencePrefix) {
			m.annotations = append(m.annotations, key)
		}
	}
	return m, len(m.annotations) > 0 || slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == report.ConditionType })
}

func (c *cluster) unmark(ctx context.Context, m marked, dry dryRun) error {
	if dry == dryRunClient {
		return nil
	}
	patch := kubeapi.Unmark()
	for _, key := range m.annotations {
		patch.Metadata.Annotations[key] = nil
	}
	for _, kind := range m.conditions {
		patch.Status.Conditions = append(patch.Status.Conditions, kubeapi.Removal(kind))
	}
	body, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	// The status subresource takes annotations too, so this is one write and needs one permission.
	request := c.client.Patch(types.StrategicMergePatchType).Resource("nodes").Name(m.name).SubResource("status").Body(body)
	if dry == dryRunServer {
		request.Param("dryRun", metav1.DryRunAll)
	}
	return request.Do(ctx).Error()
}
