package kubernetes

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nodetriage/nodetriage/pkg/report"
)

func TestAnnotationsFit(t *testing.T) {
	for _, count := range []int{1, 3, 8, 50, 500} {
		var findings []report.Finding
		for i := range count {
			f := fault("OrphanedSecretMount", podIn("shop", "web"))
			f.Subject, f.Summary, f.Fix = fmt.Sprint(i), strings.Repeat("é", 300), strings.Repeat("x", 1000)
			findings = append(findings, f)
		}
		s := statusOf(&Update{Report: reportOf(append(findings, fault("DNSLoop"))...)}, false)
		if line := report.SummaryAnnotation + ": " + s.summary; len(line) > 140 || !utf8.ValidString(line) || !strings.HasPrefix(s.summary, "OrphanedSecretMount (+") {
			t.Errorf("%d: the summary is %q", count, s.summary)
		}
		a := s.decoded()
		if len(s.findings) > 4096 || len(a.Findings)+a.Omitted != count+1 || count <= 8 && a.Omitted > 0 {
			t.Fatalf("%d: %d bytes hold %d findings and omit %d", count, len(s.findings), len(a.Findings), a.Omitted)
		}
		first, last := a.Findings[0], a.Findings[len(a.Findings)-1]
		if first.Fix != findings[0].Fix || first.Summary != findings[0].Summary || first.Pods != nil || first.Evidence != nil {
			t.Errorf("%d: the first finding is %+v", count, first)
		}
		if last.Code != "DNSLoop" || last.Since.IsZero() {
			t.Errorf("%d: the last finding is %+v", count, last)
		}
	}
}
