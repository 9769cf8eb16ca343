//go:build helm

package chart

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// userCode has the keys of a user's code that hold free text, and those that the schema requires.
type userCode struct {
	Code, Area, Severity, Summary, Fix string
	Rules                              []userRule
}

type userRule struct {
	From     origins
	Match    string
	Summary  string `yaml:",omitempty"`
	Fix      string `yaml:",omitempty"`
	Examples []string
	// Patterns are built-in rules' alone.
	Patterns []userRule `yaml:",omitempty"`
}

// origins is a list, or one name.
type origins []string

func (o *origins) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*o = origins{node.Value}
		return nil
	}
	return node.Decode((*[]string)(o))
}

func wantUnchanged(t *testing.T, config string) {
	t.Helper()
	type file struct{ Codes []userCode }
	values := "config:\n  " + strings.ReplaceAll(config, "\n", "\n  ")
	got := decode[file](t, render(t, values, "ConfigMap").Data["config.yaml"]).Codes
	if want := decode[file](t, config).Codes; len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%s\nbecame:\n%+v", config, got)
	}
}

func TestTheSchemaTakesEveryKeyOfTheConfigFile(t *testing.T) {
	wantUnchanged(t, read(t, repo+"test/compat/testdata/release-1/config.yaml"))
}

// The built-in codes have much awkward text. Each pattern of theirs is written here as a user's rule.
func TestCodesReachTheConfigMapUnchanged(t *testing.T) {
	files, err := filepath.Glob(repo + "pkg/internal/catalog/codes/*.yaml")
	if len(files) == 0 {
		t.Fatalf("found no built-in codes: %v", err)
	}
	var config struct{ Codes []userCode }
	for _, file := range files {
		for _, code := range decode[[]userCode](t, read(t, file)) {
			if code.Rules = eachPattern(code.Rules); len(code.Rules) > 0 {
				config.Codes = append(config.Codes, code)
			}
		}
	}
	text, err := yaml.Marshal(config)
	if err != nil {
		t.Fatal(err)
	}
	wantUnchanged(t, string(text))
}

func eachPattern(rules []userRule) (flat []userRule) {
	for _, rule := range rules {
		for _, pattern := range append(rule.Patterns, rule) {
			if pattern.Match != "" {
				flat = append(flat, userRule{From: rule.From, Match: pattern.Match, Summary: rule.Summary, Fix: rule.Fix, Examples: pattern.Examples})
			}
		}
	}
	return flat
}
