package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/term"

	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

func isTerminal[T any](stream T) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress is a line on the terminal that says how far a long read has come.
type progress struct {
	out   io.Writer
	next  time.Time
	shown bool
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}

type readFunc func([]byte) (int, error)

func (f readFunc) Read(buffer []byte) (int, error) { return f(buffer) }

// watch shows progress as from is read, if standard error is a terminal. size is 0 if it is not known.
func (p *progress) watch(name string, from io.Reader, size int64) io.Reader {
	if isTerminal(from) {
		fmt.Fprintln(p.out, "Paste logs or kubectl output, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	show := isTerminal(p.out) && !isTerminal(from)
	if p.next.IsZero() {
		p.next = time.Now().Add(time.Second)
	}
	var done int64
	return readFunc(func(buffer []byte) (int, error) {
		n, err := from.Read(buffer)
		if done += int64(n); show && time.Now().After(p.next) {
			p.next, p.shown = time.Now().Add(time.Second/4), true
			share := ""
			if size > 0 {
				share = fmt.Sprintf(" (%d%%)", 100*done/size)
			}
			fmt.Fprintf(p.out, "\r\x1b[K%s: %d MB%s", safetext.Cut(safetext.Line(filepath.Base(name)), 50), done/1e6, share)
		}
		return n, err
	})
}
