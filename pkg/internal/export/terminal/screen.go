package terminal

import (
	"io"
	"os"
	"strconv"

	"golang.org/x/term"

	"github.com/nodetriage/nodetriage/pkg/report"
)

// Text is wrapped to the screen, but for ease of reading to no more than widest.
const usualWidth, narrowest, widest = 80, 40, 100

// Screen is where a page will be read. The zero value is a file or a pipe.
type Screen struct {
	// Columns is its width, or 0 if it has none.
	Columns int
	Colour  bool
}

// ScreenOf finds out whether out is a terminal. It follows NO_COLOR, TERM=dumb and COLUMNS.
func ScreenOf(out io.Writer) (s Screen) {
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		if s.Columns, _, _ = term.GetSize(int(file.Fd())); s.Columns <= 0 { // a serial line has no size
			s.Columns = usualWidth
		}
		s.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && takesColour(file)
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		s.Columns = columns
	}
	return s
}

// Width is how long a line of prose may be.
func (s Screen) Width() int {
	if s.Columns == 0 {
		return usualWidth
	}
	return min(max(s.Columns, narrowest), widest)
}

// Tone is how text stands out, as the parameters of the terminal's escape sequence.
type Tone string

// The tones.
const (
	Plain   Tone = ""
	Strong  Tone = "1"
	Bad     Tone = "1;31"
	Warning Tone = "1;33"
	Good    Tone = "1;32"
	command Tone = "36"
)

// ToneOf returns the tone of a verdict.
func ToneOf(verdict report.Verdict) Tone {
	switch verdict {
	case report.VerdictNode:
		return Bad
	case report.VerdictAtRisk, report.VerdictUnknown:
		return Warning
	case report.VerdictHealthy:
		return Good
	default:
		return Strong
	}
}

// ToneOfFault returns the tone of a finding.
func ToneOfFault(severity report.Severity, confidence report.Confidence) Tone {
	if severity == report.Critical && confidence == report.Confirmed {
		return Bad
	}
	return Warning
}

func (s Screen) paint(tone Tone, text string) string {
	if !s.Colour || tone == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(tone) + "m" + text + "\x1b[0m"
}
