package compat

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/nodetriage/nodetriage/pkg/report"
)

func TestExplainShowsACaptureWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		file := r.file("capture.json")
		stored := decode[struct{ Report json.RawMessage }](t, read(t, file)).Report
		shown := leaves(t, "", output(t, "nodetriage", "explain", "-o", "json", file))
		for _, value := range leaves(t, "", stored) {
			if !slices.Contains(shown, value) {
				t.Errorf("the JSON lacks %s", value)
			}
		}

		unwrapped := func(text string) string { return strings.Join(strings.Fields(text), " ") }
		text := unwrapped(string(output(t, "nodetriage", "explain", file)))
		for _, f := range decode[report.Report](t, stored).Findings {
			parts := slices.Concat([]string{f.Code, f.Summary, f.Fix, f.Confirm, f.Runbook}, f.Pods)
			for _, evidence := range f.Evidence {
				parts = append(parts, evidence.Source, evidence.Text)
			}
			for _, part := range parts {
				if !strings.Contains(text, unwrapped(part)) {
					t.Errorf("the text lacks %q", part)
				}
			}
		}
	})
}
