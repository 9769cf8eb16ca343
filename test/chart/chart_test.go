//go:build helm

// Package chart renders the Helm chart with the real Helm, without a cluster. `make chart` runs it.
package chart

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const repo = "../../"

// object has the fields that the tests look at, of whichever kind.
type object struct {
	Kind     string
	Metadata struct{ Name, Namespace string }
	Data     map[string]string
	Spec     struct {
		Groups   []ruleGroup
		Template struct {
			Metadata struct{ Labels, Annotations map[string]string }
		}
	}
}

type ruleGroup struct {
	Name  string
	Rules []struct {
		Record, Alert, Expr, For string
		Labels, Annotations      map[string]string
	}
}

func helm(values string) (string, error) {
	cmd := exec.Command("helm", "template", "any", repo+"deploy/chart", "--namespace=ops", "--kube-version=1.30.0", "--values=-")
	cmd.Stdin = strings.NewReader(values)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// render returns the one object of a kind.
func render(t *testing.T, values, kind string) object {
	t.Helper()
	out, err := helm(values)
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var objects []object
	for document := range strings.SplitSeq(out, "\n---\n") {
		if o := decode[object](t, document); o.Kind == kind {
			objects = append(objects, o)
		}
	}
	if len(objects) != 1 {
		t.Fatalf("want one %s in:\n%s", kind, out)
	}
	return objects[0]
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	for values, named := range map[string]string{
		"podmonitor: {enabled: true}":                                      "podmonitor",
		"podMonitor: {enable: true}":                                       "enable",
		"config: {threshold: {}}":                                          "threshold",
		"config: {thresholds: {usagePercent: 5}}":                          "usagePercent",
		"config: {thresholds: {quiet: 600}}":                               "quiet",
		"config: {severities: {DNSLoop: fatal}}":                           "DNSLoop",
		"config: {codes: [{code: A, rules: [{match: a, examplez: [a]}]}]}": "examplez",
		"serviceAccount: {name: default}":                                  "serviceAccount",
		`serviceAccount: {name: "a' || true || '"}`:                        "serviceAccount",
		"config: {conditions: [Ready]}":                                    "conditions",
		`config: {conditions: [{type: "a' || true || '"}]}`:                "conditions",
		"scripts: {mountPath: /etc/nodetriage/scripts}":                    "mountPath",
		"web: {config: {tls_config: {}}}":                                  "tls_config",
		"port: 0":                                                          "port",
	} {
		if out, err := helm(values); err == nil || !strings.Contains(out, "schema") || !strings.Contains(out, named) {
			t.Errorf("%s: want a refusal that names %s, got %v: %.300s", values, named, err, out)
		}
	}
}

func TestEachConfigReplacesThePods(t *testing.T) {
	var seen []string
	for _, values := range []string{"{}", "config: {condition: false}", "config: {condition: true}"} {
		annotations := fmt.Sprint(render(t, values, "DaemonSet").Spec.Template.Metadata.Annotations)
		if slices.Contains(seen, annotations) {
			t.Errorf("%s leaves the pods' annotations at %s", values, annotations)
		}
		seen = append(seen, annotations)
	}
}

func TestPodLabelsCannotReplaceTheSelector(t *testing.T) {
	labels := render(t, "podLabels: {app.kubernetes.io/name: other, team: a}", "DaemonSet").Spec.Template.Metadata.Labels
	if labels["app.kubernetes.io/name"] != "nodetriage" || labels["team"] != "a" {
		t.Errorf("the labels are %v", labels)
	}
}

func TestAPodMonitorIsTheOnlyScrape(t *testing.T) {
	if annotations := render(t, "podMonitor: {enabled: true}", "DaemonSet").Spec.Template.Metadata.Annotations; len(annotations) > 0 {
		t.Errorf("the pods' annotations are %v", annotations)
	}
}

func TestThePrometheusRuleIsTheRuleFile(t *testing.T) {
	got := render(t, "prometheusRule: {enabled: true}", "PrometheusRule").Spec.Groups
	want := decode[struct{ Groups []ruleGroup }](t, read(t, repo+"deploy/prometheus/rules.yaml")).Groups
	if len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheDashboardGoesWhereGrafanaLooks(t *testing.T) {
	got := render(t, "dashboard: {enabled: true, namespace: grafana}", "ConfigMap")
	if got.Metadata.Namespace != "grafana" || got.Data["nodetriage.json"] != read(t, repo+"deploy/chart/files/dashboard.json") {
		t.Errorf("got %+v", got)
	}
}

func TestAdmissionFollowsTheValues(t *testing.T) {
	const quota, constraints = "kind: ResourceQuota", "securitycontextconstraints"
	for values, want := range map[string]struct{ has, lacks string }{
		"priorityClassName: system-cluster-critical": {has: `values: ["system-cluster-critical"]`, lacks: "system-node-critical"},
		"priorityClassName: agents":                  {has: constraints, lacks: quota},
		"resourceQuota: false":                       {has: constraints, lacks: quota},
		"securityContextConstraints: agents":         {has: `resourceNames: ["agents"]`, lacks: `["privileged"]`},
		`securityContextConstraints: ""`:             {has: quota, lacks: constraints},
	} {
		if out, err := helm(values); err != nil || !strings.Contains(out, want.has) || strings.Contains(out, want.lacks) {
			t.Errorf("%s: want %+v, got %v: %s", values, want, err, out)
		}
	}
}

func TestTheSchemaTakesMonitorsScriptsAndConditions(t *testing.T) {
	_, example, _ := strings.Cut(read(t, repo+"docs/monitors.md"), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	out, err := helm("config:\n  " + strings.ReplaceAll(example, "\n", "\n  "))
	if err != nil || !strings.Contains(out, `'["NodeTriageProblem","ArrayProblem","KernelReady"]'`) || strings.Contains(out, "name: scripts") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestTheProbesAndTheScrapeFollowTheWebConfig(t *testing.T) {
	const probed, plain = "httpGet: {path: /reportz, host: 127.0.0.1, port: 20261}", "httpGet: {path: /reportz, port: metrics}"
	for values, want := range map[string]struct{ has, lacks []string }{
		"web: null":          {[]string{plain}, []string{"web.config.file", "kind: Secret"}},
		"web: {secret: own}": {[]string{probed, "prometheus.io/scheme: https", `secret: {name: "own"}`}, nil},
		"{web: {secret: own}, podMonitor: {enabled: true}}":                                 {[]string{"scheme: https", "key: ca.crt", "serverName: nodetriage"}, nil},
		"{web: {secret: own}, podMonitor: {enabled: true, tlsConfig: {serverName: other}}}": {[]string{"serverName: other"}, []string{"ca.crt"}},
		"{web: {config: {basic_auth_users: {a: b}}}, podMonitor: {enabled: true, basicAuth: {username: {name: u, key: k}}}}": {
			[]string{probed, "basicAuth:"}, []string{"https"},
		},
	} {
		out, err := helm(values)
		has := func(text string) bool { return strings.Contains(out, text) }
		if err != nil || slices.ContainsFunc(want.lacks, has) || slices.ContainsFunc(want.has, func(text string) bool { return !has(text) }) {
			t.Errorf("%s: want %+v, got %v: %s", values, want, err, out)
		}
	}
	if out, err := helm("{web: {secret: own}, port: 20261}"); err == nil || !strings.Contains(out, "must differ") {
		t.Errorf("one port for both gives %v: %.300s", err, out)
	}
}
