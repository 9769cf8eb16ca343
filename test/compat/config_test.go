package compat

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/nodetriage/nodetriage/pkg/report"
)

var placeholder = regexp.MustCompile(`\{\{(kubelet|runtime)\w*\}\}`)

// An unknown key or placeholder is refused, so all those in a file that passes are still known.
func TestAConfigFilePassesRulesTest(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		file := r.file("config.yaml")
		run(t, []int{0}, "nodetriage", "rules", "test", file)
		document, err := yaml.YAMLToJSON(read(t, file))
		must(t, err)
		var facts []string
		for _, leaf := range leaves(t, "key ", document) {
			key, value, _ := strings.Cut(leaf, " = ")
			facts = append(facts, Unordered(key))
			for _, name := range placeholder.FindAllString(value, -1) {
				facts = append(facts, "placeholder "+name)
			}
		}
		must(t, Check(r.listing("config.txt"), facts))
	})
}

func TestAConfigFileGivesTheSameFindings(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		file := r.file("config.yaml")
		var config struct {
			Disabled   []string
			Severities map[string]string
			Codes      []struct{ Code string }
		}
		must(t, yaml.Unmarshal(read(t, file), &config))
		result := output(t, "nodetriage", "explain", "-o", "json", "--config", file, "--host-root", r.node(t), r.file("node.log"))
		byCode := map[string][]json.RawMessage{}
		for _, finding := range decode[struct{ Findings []json.RawMessage }](t, result).Findings {
			code := decode[report.Finding](t, finding).Code
			byCode[code] = append(byCode[code], finding)
		}

		// The wording of built-in codes may change.
		var facts []string
		for _, code := range slices.AppendSeq(config.Disabled, maps.Keys(config.Severities)) {
			facts = append(facts, fmt.Sprintf("%s findings: %d", code, len(byCode[code])))
			for _, finding := range byCode[code] {
				facts = append(facts, fmt.Sprintf("%s is %s", code, decode[report.Finding](t, finding).Severity))
			}
		}
		for _, own := range config.Codes {
			facts = append(facts, leaves(t, "codes "+own.Code+" ", output(t, "nodetriage", "codes", own.Code, "-o", "json", "--config", file))...)
			facts = append(facts, fmt.Sprintf("%s findings: %d", own.Code, len(byCode[own.Code])))
			for _, finding := range byCode[own.Code] {
				facts = append(facts, leaves(t, fmt.Sprintf("%s %q ", own.Code, decode[report.Finding](t, finding).Subject), finding)...)
			}
		}
		must(t, Check(r.listing("findings.txt"), facts))
	})
}
