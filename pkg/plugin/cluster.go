package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/internal/fleet"
	"github.com/nodetriage/nodetriage/pkg/internal/kubeapi"
)

const (
	// pageSize bounds memory: a Node with its list of images is tens of kilobytes, and one page is held at a time.
	pageSize         = 250
	shippedNamespace = "nodetriage"
)

// cluster reads the API.
type cluster struct {
	client    *rest.RESTClient
	server    string
	namespace string
	now       time.Time
}

func (p *program) connect() (*cluster, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = p.kubeconfig, nil // moving the user's files is kubectl's business
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &p.overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		p.status = exit.CannotTell
		return nil, errors.New("no cluster is configured: set KUBECONFIG, or use --kubeconfig")
	} else if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	c := &cluster{server: config.Host, now: p.now}
	if c.namespace, _, err = loader.Namespace(); err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	if !isNamespace(c.namespace) {
		return nil, fmt.Errorf("%q is not the name of a namespace", c.namespace)
	}
	// At most two requests are in flight. The default of five a second would take longer than the server does.
	config.QPS = -1
	c.client, err = kubeapi.NewClient(config)
	return c, err
}

// failed sets the exit status for a request without which there is no answer.
func (p *program) failed(err error) error {
	if !apierrors.IsNotFound(err) && !apierrors.IsBadRequest(err) {
		p.status = exit.CannotTell
	}
	return err
}

// explain words the error of a request.
func (c *cluster) explain(doing string, err error) error {
	_, unreachable := errors.AsType[*url.Error](err)
	switch {
	case err == nil:
		return nil
	case unreachable:
		return fmt.Errorf("cannot reach the cluster at %s: %w", c.server, kubeapi.Brief(err))
	case apierrors.IsUnauthorized(err):
		return fmt.Errorf("the cluster at %s does not accept your credentials: %w", c.server, err)
	default:
		return fmt.Errorf("cannot %s: %w", doing, err)
	}
}

// query names a collection, or a part of it.
type query struct{ resource, namespace, labels, fields string }

// pages hands over a collection a page at a time.
func pages[L any, P interface {
	*L
	runtime.Object
	GetContinue() string
}](ctx context.Context, c *cluster, q query, take func(P)) error {
	for next := ""; ; {
		request := c.client.Get().NamespaceIfScoped(q.namespace, q.namespace != "").Resource(q.resource).Param("limit", strconv.Itoa(pageSize))
		for name, value := range map[string]string{"labelSelector": q.labels, "fieldSelector": q.fields, "continue": next} {
			if value != "" {
				request.Param(name, value)
			}
		}
		page := P(new(L))
		if err := request.Do(ctx).Into(page); err != nil {
			return c.explain("list "+q.resource, err)
		}
		take(page)
		if next = page.GetContinue(); next == "" {
			return nil
		}
	}
}

func (c *cluster) eachNode(ctx context.Context, selector string, take func(*corev1.Node)) error {
	return pages(ctx, c, query{resource: "nodes", labels: selector}, func(page *corev1.NodeList) {
		for i := range page.Items {
			take(&page.Items[i])
		}
	})
}

func (c *cluster) eachPod(ctx context.Context, q query, take func(*corev1.Pod)) error {
	q.resource = "pods"
	return pages(ctx, c, q, func(page *corev1.PodList) {
		for i := range page.Items {
			take(&page.Items[i])
		}
	})
}

func (c *cluster) eachEvent(ctx context.Context, namespace string, about fields.Set, take func(*corev1.Event)) error {
	return pages(ctx, c, query{resource: "events", namespace: namespace, fields: about.String()}, func(page *corev1.EventList) {
		for i := range page.Items {
			take(&page.Items[i])
		}
	})
}

func (c *cluster) nodeObject(ctx context.Context, name string) (*corev1.Node, error) {
	var object corev1.Node
	if err := c.client.Get().Resource("nodes").Name(name).Do(ctx).Into(&object); err != nil {
		return nil, c.explain("read node "+name, err)
	}
	return &object, nil
}

func (c *cluster) node(ctx context.Context, name string) (fleet.Node, error) {
	object, err := c.nodeObject(ctx, name)
	if err != nil {
		return fleet.Node{}, err
	}
	return fleet.NodeOf(object, c.now), nil
}

// agents finds the agent of one node, or with no name those of all. With an error, the result knows nothing.
func (c *cluster) agents(ctx context.Context, node, fallback string) (*fleet.Agents, error) {
	q := query{labels: fleet.AgentSelector}
	if node != "" {
		q.fields = fields.OneTermEqualSelector("spec.nodeName", node).String()
	}
	agents := &fleet.Agents{Complete: true}
	err := c.eachPod(ctx, q, agents.Add)
	if apierrors.IsForbidden(err) {
		// The whole namespace, since only an agent there shows that the others are not elsewhere.
		q.namespace, q.fields = cmp.Or(fallback, shippedNamespace), ""
		switch err = c.eachPod(ctx, q, agents.Add); {
		case apierrors.IsForbidden(err):
			err = fmt.Errorf("you may list pods neither in all namespaces nor in %s", q.namespace)
		case err == nil && !agents.Any():
			err = fmt.Errorf("there are none in namespace %s, and you may not list pods in all namespaces", q.namespace)
		}
	}
	if err != nil {
		return &fleet.Agents{}, fmt.Errorf("whether the agents run: %w", err)
	}
	return agents, nil
}

// objectName takes a name as kubectl does: bare, or after one of its kind's names and a slash.
func objectName(argument string, kinds ...string) (string, error) {
	name := argument
	for _, kind := range kinds {
		name = strings.TrimPrefix(name, kind+"/")
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return "", fmt.Errorf("%q is not the name of a %s", argument, kinds[0])
	}
	return name, nil
}

func nodeName(argument string) (string, error) { return objectName(argument, "node", "nodes", "no") }

func isNamespace(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

func checkSelector(selector string) error {
	if _, err := labels.Parse(selector); err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	return nil
}
