package plugin

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

// completionWait is how long a press of the tab key may wait for the cluster. What has come by then is offered.
const completionWait = 5 * time.Second

// complete offers what list finds that starts with the prefix, once each. Errors are dropped: a shell has nowhere to show them.
func (p *program) complete(command *cobra.Command, prefix string, list func(context.Context, *cluster, func(word, about string))) ([]cobra.Completion, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(command.Context(), completionWait)
	defer cancel()
	var offers []cobra.Completion
	seen := map[string]bool{}
	c, _ := p.connect()
	p.status = exit.Sound
	list(ctx, c, func(word, about string) {
		if strings.HasPrefix(word, prefix) && !seen[word] && safetext.Quote(word) == word {
			seen[word], offers = true, append(offers, strings.TrimSuffix(cobra.CompletionWithDesc(word, about), "\t"))
		}
	})
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func (p *program) completeNodes(command *cobra.Command, given []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return p.complete(command, prefix, func(ctx context.Context, c *cluster, offer func(word, about string)) {
		if c == nil {
			return
		}
		_ = c.eachNode(ctx, "", func(node *corev1.Node) {
			if !slices.Contains(given, node.Name) {
				offer(node.Name, "")
			}
		})
	})
}

// completeNodeThen completes one node's name, and leaves the second argument to next.
func (p *program) completeNodeThen(next cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, given []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		switch len(given) {
		case 0:
			return p.completeNodes(command, given, prefix)
		case 1:
			return next(command, given, prefix)
		default:
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
	}
}

// completeCodes offers the node's own codes first.
func (p *program) completeCodes(command *cobra.Command, given []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return p.complete(command, prefix, func(ctx context.Context, c *cluster, offer func(word, about string)) {
		var all []namedCode
		if name, err := nodeName(given[0]); err == nil && c != nil {
			if node, err := c.nodeObject(ctx, name); err == nil {
				all = append(codesOn(node, p.now), silencesOn(node)...)
			}
		}
		if codes, err := catalog.Load(); err == nil {
			all = append(all, silenceable(codes)...)
		}
		for _, code := range all {
			offer(code.Code, code.About)
		}
	})
}

// completePods offers the namespace's pods, and the workloads that they belong to.
func (p *program) completePods(command *cobra.Command, given []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return p.complete(command, prefix, func(ctx context.Context, c *cluster, offer func(word, about string)) {
		if c == nil || len(given) > 0 {
			return
		}
		_ = c.eachPod(ctx, query{namespace: c.namespace}, func(pod *corev1.Pod) {
			replica := fleet.ReplicaOf(pod, p.now)
			if kind, _, _ := strings.Cut(replica.Workload(), "/"); kindNamed(kind) != nil {
				offer(replica.Workload(), "")
			}
			offer(replica.Name, string(replica.State))
		})
	})
}

func completeFlag(command *cobra.Command, name string, values ...string) {
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // it fails only for a flag that is not there
}
