package compat

import (
	"slices"
	"testing"

	"github.com/nodetriage/nodetriage/pkg/report"
)

// An upgraded agent keeps a finding's start time only if it gives the same fault the same code and subject.
// That it reads them back from the Node is tested in pkg/internal/export/kubernetes.
func TestStoredFindingsKeepTheirIdentity(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		annotation := readCluster(t, r.file("cluster.json")).Nodes[0].Annotations[report.FindingsAnnotation]
		found := decode[report.Report](t, output(t, "nodetriage", "check", "-o", "json", "--host-root", r.node(t))).Findings
		for _, stored := range decode[report.Annotation](t, []byte(annotation)).Findings {
			if !slices.ContainsFunc(found, func(f report.Finding) bool { return f.Code == stored.Code && f.Subject == stored.Subject }) {
				t.Errorf("%s of %q is not among %+v", stored.Code, stored.Subject, found)
			}
		}
	})
}
