package terminal

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
	"github.com/nodetriage/nodetriage/pkg/report"
)

// Page is text being laid out.
type Page struct {
	Screen
	text strings.Builder
}

// Show writes the page that layOut makes, to suit out.
func Show(out io.Writer, layOut func(*Page)) error {
	page := Page{Screen: ScreenOf(out)}
	layOut(&page)
	_, err := io.WriteString(out, page.String())
	return err
}

func (p *Page) String() string { return p.text.String() }

// Gap adds an empty line.
func (p *Page) Gap() { p.text.WriteByte('\n') }

// line moves text to the left if it is one word that would not fit the screen otherwise.
func (p *Page) line(lead string, tone Tone, text string) {
	if over := length(lead+text) - p.Width(); over > 0 && p.Columns > 0 && !strings.Contains(text, " ") && length(text) <= p.Width() {
		if label := strings.TrimRight(lead, " "); label != "" {
			p.text.WriteString(label + "\n")
		}
		lead = strings.Repeat(" ", length(lead)-over)
	}
	p.text.WriteString(strings.TrimRight(lead+p.paint(tone, text), " ") + "\n")
}

func length(text string) int { return utf8.RuneCountInString(text) }

func blank(lead string) string { return strings.Repeat(" ", length(lead)) }

// wrap breaks text between words. It returns at least one line.
func wrap(text string, room int) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case length(*last)+1+length(word) <= room:
			*last += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

// Text adds a paragraph, wrapped, with lead before its first line and as much space before the others.
func (p *Page) Text(lead, text string) { p.Toned(Plain, lead, text) }

// Toned is Text that stands out.
func (p *Page) Toned(tone Tone, lead, text string) {
	for _, line := range wrap(safetext.Line(text), p.Width()-length(lead)) {
		p.line(lead, tone, line)
		lead = blank(lead)
	}
}

// Verbatim adds a line with its own spacing, cut to fit.
func (p *Page) Verbatim(lead, text string) {
	p.line(lead, Plain, safetext.Cut(safetext.Line(text), p.Width()-length(lead)))
}

// Command adds a shell command that can be copied. Only for a screen is it continued over several lines.
func (p *Page) Command(lead, text string) {
	const continuation = "  "
	text = safetext.Line(text)
	for indent := blank(lead) + continuation; p.Columns > 0 && length(lead+text) > p.Columns; lead = indent {
		at := breakIn(text, p.Columns-length(lead)-len(` \`))
		if at < 0 {
			break
		}
		p.commandLine(lead, text[:at]+` \`)
		text = text[at+1:]
	}
	p.commandLine(lead, text)
}

// commandLine gives up its indent if that makes it fit.
func (p *Page) commandLine(lead, text string) {
	if over := length(lead+text) - p.Columns; over > 0 && length(text) <= p.Columns && strings.TrimSpace(lead) == "" {
		lead = lead[over:]
	}
	p.text.WriteString(lead + p.paint(command, text) + "\n")
}

// breakIn returns the last space within room at which a shell lets a command go on, or else the first after it, or -1.
// There is none inside quotes or a comment.
func breakIn(text string, room int) int {
	found, quote := -1, byte(0)
	for i := 0; i < len(text) && (i <= room || found < 0); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != '\'':
			i++
		case quote == '"' && strings.HasPrefix(text[i:], "$("), quote != '\'' && c == '`':
			if !isSimpleSubstitution(text[i:]) {
				return found
			}
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == ' ' && strings.HasPrefix(text[i+1:], "#"):
			return found
		case c == ' ' && i > 0 && i+1 < len(text):
			found = i
		}
	}
	return found
}

// isSimpleSubstitution reports whether the $(...) that starts the text has no quotes, which would nest.
func isSimpleSubstitution(text string) bool {
	inside, _, closed := strings.Cut(strings.TrimPrefix(text, "$("), ")")
	return closed && !strings.ContainsAny(inside, "'\"`(")
}

// Steps adds a fix.
func (p *Page) Steps(lead, fix string) {
	for step := range strings.SplitSeq(fix, "\n") {
		if text, isCommand := strings.CutPrefix(step, safetext.CommandIndent); isCommand {
			p.Command(lead+safetext.CommandIndent, text)
		} else if item, listed := strings.CutPrefix(step, "- "); listed {
			p.Text(lead+"- ", item)
		} else {
			p.Text(lead, step)
		}
		lead = blank(lead)
	}
}

// Changes adds what changed before a finding began. The date is left out where it is that of since.
func (p *Page) Changes(lead string, changes []report.Change, since time.Time) {
	for _, change := range changes {
		p.Text(lead+Clock(change.At, since)+"  ", change.String())
		lead = blank(lead)
	}
}

// Clock gives a time in UTC, without its date if that is the same as the other's.
func Clock(at, other time.Time) string {
	if at, other = at.UTC(), other.UTC(); at.Format(time.DateOnly) == other.Format(time.DateOnly) {
		return at.Format(time.TimeOnly)
	}
	return at.Format(time.DateTime)
}

// Few lists the first of many names.
func Few(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}
