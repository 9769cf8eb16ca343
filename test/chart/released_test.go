//go:build helm

package chart

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/nodetriage/nodetriage/test/compat"
)

func TestReleasedValuesTakeEffect(t *testing.T) {
	files, err := filepath.Glob("../compat/testdata/*/values.yaml")
	if len(files) == 0 {
		t.Fatalf("found no released values: %v", err)
	}
	// What the chart renders whatever the values are is free to change.
	anyway := rendered(t, "{podMonitor: {enabled: true}, prometheusRule: {enabled: true}, dashboard: {enabled: true}}")
	for _, file := range files {
		effects := slices.DeleteFunc(rendered(t, read(t, file)), func(fact string) bool {
			return slices.Contains(anyway, fact) || strings.Contains(fact, "checksum/config")
		})
		if err := compat.Check(filepath.Base(filepath.Dir(file))+"/chart.txt", effects); err != nil {
			t.Error(err)
		}
	}
}

// rendered lists each value in each object, and in the agent's configuration file.
func rendered(t *testing.T, values string) (facts []string) {
	out, err := helm(values)
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for document := range strings.SplitSeq(out, "\n---\n") {
		o := decode[object](t, document)
		root := o.Kind + " "
		if config, isConfig := o.Data["config.yaml"]; isConfig {
			root, document = "config.yaml ", config
		}
		asJSON, err := yaml.YAMLToJSON([]byte(document))
		if err != nil {
			t.Fatal(err)
		}
		leaves, err := compat.Leaves(root, asJSON)
		if err != nil {
			t.Fatal(err)
		}
		for _, leaf := range leaves {
			facts = append(facts, compat.Unordered(leaf))
		}
	}
	return facts
}
