package terminal

import (
	"io"
	"strings"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
)

// WriteCodes lists finding codes. For a pipe, each has one line.
func WriteCodes(out io.Writer, codes []*catalog.Code) error {
	return Show(out, func(page *Page) {
		table := Table{Header: []string{"CODE", "AREA", "SEVERITY", "MEANING"}, Gap: 2, Wide: page.Columns == 0}
		for _, code := range codes {
			table.Add(Strong, code.Code, code.Area, string(code.Severity), code.Title)
		}
		page.Table(&table)
	})
}

// WriteCode explains one code.
func WriteCode(out io.Writer, code *catalog.Code) error {
	return Show(out, func(page *Page) {
		page.Toned(Strong, "", code.Code+": "+code.Title)
		page.Text("", code.Traits())
		for paragraph := range strings.SplitSeq(strings.TrimSpace(code.Explanation), "\n\n") {
			page.Gap()
			page.Text("", strings.ReplaceAll(paragraph, "\n", " "))
		}
		page.Gap()
		if code.Confirm != "" {
			page.Command("Confirm  ", code.Confirm.GenericCommand())
		}
		page.Steps("Fix      ", code.Fix.Generic())
		if code.Runbook != "" {
			page.Text("More     ", code.Runbook)
		}
	})
}
