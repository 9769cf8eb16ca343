//go:build e2e && linux

package harness

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Labels selects the series that have at least these labels.
type Labels map[string]string

func (l Labels) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(l)) {
		pairs = append(pairs, name+"="+l[name])
	}
	return "{" + strings.Join(pairs, ",") + "}"
}

func (l Labels) match(have map[string]string) bool {
	for name, value := range l {
		if have[name] != value {
			return false
		}
	}
	return true
}

// Sample is the current value of one series.
type Sample struct {
	Labels Labels
	Value  float64
}

var labelPair = regexp.MustCompile(`(\w+)="([^"]*)"`)

// Scrape returns the agent's page of metrics.
func (n *Node) Scrape() (string, error) {
	page, err := get(n.anonymous, "http://"+n.ip+":20260/metrics")
	return string(page), err
}

// Metrics scrapes the agent and returns the matching series of the metric nodetriage_NAME.
func (n *Node) Metrics(name string, want Labels) ([]Sample, error) {
	page, err := n.Scrape()
	if err != nil {
		return nil, err
	}
	var samples []Sample
	for line := range strings.Lines(page) {
		rest, ok := strings.CutPrefix(strings.TrimSpace(line), "nodetriage_"+name)
		if !ok || strings.IndexAny(rest, "{ ") != 0 {
			continue
		}
		sample := Sample{Labels: Labels{}}
		for _, pair := range labelPair.FindAllStringSubmatch(rest, -1) {
			sample.Labels[pair[1]] = pair[2]
		}
		if sample.Value, err = strconv.ParseFloat(rest[strings.LastIndexByte(rest, ' ')+1:], 64); err != nil {
			return nil, err
		}
		if want.match(sample.Labels) {
			samples = append(samples, sample)
		}
	}
	return samples, nil
}

// ExpectMetric waits until exactly one series matches, with a value from low to high.
func (n *Node) ExpectMetric(name string, labels Labels, low, high float64) {
	n.t.Helper()
	n.Eventually(fmt.Sprintf("%s%v is from %v to %v", name, labels, low, high), func() error {
		samples, err := n.Metrics(name, labels)
		if err == nil && (len(samples) != 1 || samples[0].Value < low || samples[0].Value > high) {
			err = fmt.Errorf("the series are %v", samples)
		}
		return err
	})
}

// NoFinding is the observation that the metrics show no finding with these labels.
func (n *Node) NoFinding(labels Labels) func() error {
	return func() error {
		samples, err := n.Metrics("finding_active", labels)
		if len(samples) > 0 {
			r, _ := n.Report() // only to explain the failure
			return fmt.Errorf("the metrics show %v; the report has %+v", samples, r.Findings)
		}
		return err
	}
}

// HasFinding is the observation that the metrics show a finding with these labels.
func (n *Node) HasFinding(labels Labels) func() error {
	return func() error {
		samples, err := n.Metrics("finding_active", labels)
		if err == nil && len(samples) == 0 {
			err = fmt.Errorf("the metrics show no finding with %v", labels)
		}
		return err
	}
}
