package compat

import (
	"regexp"
	"strings"
)

var (
	metricType  = regexp.MustCompile(`^# TYPE (nodetriage_\w+ \w+)`)
	metricLabel = regexp.MustCompile(`(\w+)="[^"]*"`)
)

// Metrics lists the facts in a page of /metrics: each metric's type, its labels, and the values of those that are enumerated.
func Metrics(page string) (facts []string) {
	for line := range strings.Lines(page) {
		if match := metricType.FindStringSubmatch(line); match != nil {
			facts = append(facts, match[1])
		}
		name, labels, _ := strings.Cut(line, "{")
		if !strings.HasPrefix(name, "nodetriage_") {
			continue
		}
		for _, label := range metricLabel.FindAllStringSubmatch(labels, -1) {
			switch label[1] {
			case "version", "goversion", "le":
				facts = append(facts, name+" label "+label[1])
			default:
				facts = append(facts, name+" label "+label[0])
			}
		}
	}
	return facts
}
