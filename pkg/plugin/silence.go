package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/export/terminal"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// longestSilence keeps a slip of the finger from hiding a fault for good. For longer, the configuration can disable a code.
const longestSilence = 30 * 24 * time.Hour

// span is the value of --for, written as for Alertmanager.
type span struct{ model.Duration }

func (*span) Type() string { return "duration" }

func (s *span) Set(value string) error {
	switch err := s.Duration.Set(value); {
	case err != nil, s.Duration < model.Duration(time.Second):
		return errors.New("give a whole number and a unit, such as 90m, 1h30m or 2d; --lift ends a silence")
	case s.Duration > model.Duration(longestSilence):
		return fmt.Errorf("a silence lasts at most %s", model.Duration(longestSilence))
	}
	return nil
}

// silencing is what the command is asked to do.
type silencing struct {
	node, code, reason string
	span               span
	lift, force        bool
}

func (p *program) silenceCommand() *cobra.Command {
	s := silencing{span: span{model.Duration(time.Hour)}}
	command := &cobra.Command{
		Use:   "silence NODE CODE",
		Short: "Hold back one code's alert and condition on one node, for a while",
		Long: "Holds back the alert and the conditions of a code, and of the findings that it causes, on one node. " +
			"The finding stays in status. The silence expires by itself.",
		Example: "  kubectl nodetriage silence worker-1 DNSLoop --for 1h --reason 'OPS-42'\n  kubectl nodetriage silence worker-1 DNSLoop --lift",
		Args:    cobra.ExactArgs(2), ValidArgsFunction: p.completeNodeThen(p.completeCodes),
	}
	flags := command.Flags()
	flags.Var(&s.span, "for", "How long, such as 90m or 2d")
	flags.StringVar(&s.reason, "reason", "", "Why; status shows it")
	flags.BoolVar(&s.lift, "lift", false, "End the silence now")
	flags.BoolVar(&s.force, "force", false, "Take a code of your own that the node has not had yet")
	completeFlag(command, "for", "30m", "1h", "8h", "1d")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if s.lift && (flags.Changed("for") || flags.Changed("reason")) {
			return errors.New("--lift takes neither --for nor --reason")
		} else if s.reason = safetext.Line(strings.TrimSpace(s.reason)); len(s.reason) > kubeapi.MaxReason {
			return fmt.Errorf("--reason has %d bytes, and may have %d", len(s.reason), kubeapi.MaxReason)
		}
		if s.node, err = nodeName(args[0]); err != nil {
			return err
		}
		s.code = args[1]
		return p.silence(command.Context(), &s)
	}
	return command
}

func (p *program) silence(ctx context.Context, s *silencing) error {
	c, err := p.connect()
	if err != nil {
		return err
	}
	node, err := c.nodeObject(ctx, s.node)
	if err != nil {
		return p.failed(err)
	}
	if s.code, err = s.knownCode(node, p.now); err != nil {
		return err
	}
	silence := kubeapi.Silence{Code: s.code, Until: p.now.Add(time.Duration(s.span.Duration)).Truncate(time.Second), Reason: s.reason}
	// The agent may not remove those that have expired.
	changes, held := map[string]*string{}, false
	for _, old := range kubeapi.Silences(node) {
		if held = held || old.Code == s.code && old.HoldsAt(p.now); old.Code == s.code || !old.HoldsAt(p.now) {
			changes[kubeapi.SilencePrefix+old.Code] = nil
		}
	}
	said := s.code + " was not silenced on node/" + s.node + "."
	switch {
	case !s.lift:
		changes[kubeapi.SilencePrefix+s.code] = new(silence.Annotation())
		said = s.code + " is silenced on node/" + s.node + " until " + inUTC(silence.Until) + "."
	case held:
		said = s.code + " is no longer silenced on node/" + s.node + "."
	}
	if err := c.annotate(ctx, s.node, changes); err != nil {
		return p.failed(err)
	}
	if !s.lift && node.Annotations[kubeapi.VersionsAnnotation] == "" {
		p.warn("no agent that knows of silences has written to this Node, so nothing is held back until one runs there")
	}
	if s.lift {
		said += stillCovered(node, s.code, p.now)
	}
	return terminal.Show(p.stdout, func(page *terminal.Page) { page.Steps("", said) })
}

// stillCovered says so if a code without a silence of its own is held back by that of its cause.
func stillCovered(node *corev1.Node, code string, now time.Time) string {
	delete(node.Annotations, kubeapi.SilencePrefix+code)
	n := fleet.NodeOf(node, now)
	for _, f := range n.Findings {
		at := slices.IndexFunc(n.Silences, func(s kubeapi.Silence) bool { return s.Until.Equal(f.SilencedUntil) })
		if f.Code == code && at >= 0 {
			return " It is still held back as a symptom of " + n.Silences[at].Code + ":\n" + safetext.Command("kubectl", "nodetriage", "silence", n.Name, n.Silences[at].Code, "--lift")
		}
	}
	return ""
}

// knownCode returns the code as the agent spells it. Only the Node can tell the plugin of a site's own codes.
func (s *silencing) knownCode(node *corev1.Node, now time.Time) (string, error) {
	codes, err := catalog.Load()
	if err != nil {
		return "", err
	}
	spellings := slices.Concat(silenceable(codes), codesOn(node, now))
	if s.lift && node.Annotations[kubeapi.SilencePrefix+s.code] != "" { // one that was written by hand may be misspelt
		return s.code, nil
	}
	for _, code := range slices.Concat(spellings, silencesOn(node)) {
		if strings.EqualFold(code.Code, s.code) {
			return code.Code, nil
		}
	}
	isName := len(validation.IsQualifiedName(s.code)) == 0 && !strings.ContainsAny(s.code, "/._-")
	switch {
	case s.force && isName:
		return s.code, nil
	case slices.ContainsFunc(codes.Declared(), func(code *catalog.Code) bool { return strings.EqualFold(code.Code, s.code) }):
		return "", fmt.Errorf("%s is never a finding of a running node, so it has no alert or condition to hold back", s.code)
	default:
		return "", fmt.Errorf("no code is named %q; nodetriage codes lists them, and --force takes one of your own that %s has not had", s.code, s.node)
	}
}

// namedCode is a code with a few words about it.
type namedCode struct{ Code, About string }

// codesOn returns the codes of a Node's findings, and then of its history.
func codesOn(node *corev1.Node, now time.Time) (all []namedCode) {
	past := fleet.HistoryOf(node.Name, node, nil, now)
	for _, code := range past.Open {
		all = append(all, namedCode{code, "holds now"})
	}
	for _, e := range past.Ended {
		all = append(all, namedCode{e.Code, "has ended"})
	}
	return all
}

func silencesOn(node *corev1.Node) (all []namedCode) {
	for _, s := range kubeapi.Silences(node) {
		all = append(all, namedCode{s.Code, "has a silence"})
	}
	return all
}

func silenceable(codes *catalog.Catalog) (all []namedCode) {
	for _, code := range codes.Codes {
		if code.Scope() == report.ScopeNode && !code.OnlyPasted {
			all = append(all, namedCode{code.Code, code.Title})
		}
	}
	return all
}

// annotate sets annotations of a Node, and removes those that are nil.
func (c *cluster) annotate(ctx context.Context, node string, changes map[string]*string) error {
	if len(changes) == 0 {
		return nil
	}
	var patch struct {
		Metadata kubeapi.MetadataPatch `json:"metadata"`
	}
	patch.Metadata.Annotations = changes
	body, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return c.explain("annotate node "+node, c.client.Patch(types.MergePatchType).Resource("nodes").Name(node).Body(body).Do(ctx).Error())
}
