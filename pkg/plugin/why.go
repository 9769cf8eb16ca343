package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
)

func (p *program) whyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "why POD | KIND/NAME",
		Short: "Say whether it is a pod's node or the app, the cause and the fix",
		Long: "Says whether a pod's trouble is its node or the app, the cause and the fix. " +
			"For a deployment, statefulset, daemonset, job or cronjob, it answers for the replica that fares worst.",
		Example: "  kubectl nodetriage why -n shop web-5c87c5888f-xslzr\n  kubectl nodetriage why shop/web-5c87c5888f-xslzr\n" +
			"  kubectl nodetriage why -n shop deployment/web",
		Args: cobra.ExactArgs(1), ValidArgsFunction: p.completePods,
	}
	output := outputFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		answer, err := p.why(command.Context(), args[0])
		if err != nil {
			return err
		}
		if err = write(p.stdout, *output, &answer, func(page *terminal.Page) { layOutAnswer(page, &answer, *output == formatWide) }); err == nil {
			p.status = exit.Of(answer.Verdict)
		}
		return err
	}
	return command
}

// why takes NAME, pod/NAME, NAMESPACE/NAME as findings name pods, or KIND/NAME. A pod in a namespace named like a kind comes first.
func (p *program) why(ctx context.Context, argument string) (fleet.Answer, error) {
	prefix, name, hasPrefix := strings.Cut(argument, "/")
	if !hasPrefix || slices.Contains([]string{"pod", "pods", "po"}, prefix) {
		prefix, name = "", argument
	}
	kind, given := kindNamed(prefix), p.overrides.Context.Namespace
	mayBePod := prefix == "" || given == "" || given == prefix
	if kind == nil && !mayBePod {
		return fleet.Answer{}, fmt.Errorf("%q is not a pod in namespace %s, nor a deployment, statefulset, daemonset, job or cronjob", argument, given)
	} else if kind == nil && prefix != "" {
		p.overrides.Context.Namespace = prefix
	}
	name, err := objectName(name, "pod", "pods", "po")
	if err != nil && kind != nil {
		return fleet.Answer{}, fmt.Errorf("%q is not the name of a %s", argument, kind.names[0])
	} else if err != nil {
		return fleet.Answer{}, err
	}
	q, err := p.newInquiry()
	if err != nil {
		return fleet.Answer{}, err
	}
	if kind == nil || mayBePod && isNamespace(prefix) {
		namespace := q.namespace
		if prefix != "" {
			namespace = prefix
		}
		pod, err := q.pod(ctx, namespace, name)
		if err == nil {
			return q.ofPod(ctx, pod), nil
		} else if kind == nil || !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
			return fleet.Answer{}, p.failed(err)
		}
	}
	answer, err := q.ofWorkload(ctx, kind, name)
	if err != nil {
		return answer, p.failed(err)
	}
	return answer, nil
}
