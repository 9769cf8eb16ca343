package terminal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

// Table is rows under a header.
type Table struct {
	Header []string
	Rows   []Row
	// Gap is the space between columns.
	Gap int
	// Wide keeps each row on one line, however long.
	Wide bool
}

// Row is one row. Its tone is that of its first cell.
type Row struct {
	Tone  Tone
	Cells []string
}

// Add adds a row.
func (t *Table) Add(tone Tone, cells ...string) {
	for i := range cells {
		cells[i] = cmp.Or(safetext.Line(cells[i]), "-")
	}
	t.Rows = append(t.Rows, Row{tone, cells})
}

// Table adds a table. To fit, cells are wrapped between words. If that is not enough, the last columns go beneath their rows.
func (p *Page) Table(t *Table) {
	rows := append([]Row{{Cells: t.Header}}, t.Rows...)
	widths, least := make([]int, len(t.Header)), make([]int, len(t.Header))
	for _, row := range rows {
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], length(cell))
			for word := range strings.FieldsSeq(cell) {
				least[i] = max(least[i], length(word))
			}
		}
	}
	if !t.Wide {
		widths = t.fit(widths, least, max(p.Columns, p.Width()))
	}
	for n, row := range rows {
		p.row(row, widths, t.Gap)
		for i := len(widths); i < len(row.Cells) && n > 0; i++ {
			p.Text("  "+strings.ToLower(t.Header[i])+": ", row.Cells[i])
		}
	}
}

// fit returns the widths of the columns that stand side by side.
func (t *Table) fit(widths, least []int, room int) []int {
	total := func(widths []int) (sum int) {
		for _, width := range widths {
			sum += width + t.Gap
		}
		return sum - t.Gap
	}
	for len(least) > 1 && total(least) > room {
		least = least[:len(least)-1]
	}
	widths = widths[:len(least)]
	for total(widths) > room && !slices.Equal(widths, least) {
		loosest := 0
		for i := range widths {
			if widths[i]-least[i] >= widths[loosest]-least[loosest] {
				loosest = i
			}
		}
		widths[loosest]--
	}
	return widths
}

func (p *Page) row(row Row, widths []int, gap int) {
	cells, height := make([][]string, len(widths)), 0
	for i, width := range widths {
		cells[i] = wrap(row.Cells[i], width)
		height = max(height, len(cells[i]))
	}
	for n := range height {
		line, tone := "", row.Tone
		for i, cell := range cells {
			text := ""
			if n < len(cell) {
				text = cell[n]
			}
			line, tone = line+p.paint(tone, text)+strings.Repeat(" ", widths[i]-length(text)+gap), Plain
		}
		p.text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}
