package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/nodetriage/nodetriage/pkg/internal/exit"
)

// onTerminal runs the program on a real terminal of 80 columns, and returns what that shows.
func onTerminal(t *testing.T, args ...string) string {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)
	defer screen.Close()
	must(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	must(unix.IoctlSetWinsize(int(screen.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	must(err)
	out, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|unix.O_NOCTTY, 0)
	must(err)
	go func() {
		defer out.Close()
		if status := (&program{stdout: out, stderr: out, load: load}).run(t.Context(), args); status != exit.Sound {
			t.Errorf("%q gives status %d", args, status)
		}
	}()
	shown, _ := io.ReadAll(screen) // its end is an error
	return strings.ReplaceAll(string(shown), "\r", "")
}

func TestOnATerminalItIsInColourAndFits(t *testing.T) {
	for _, variable := range []string{"COLUMNS", "NO_COLOR", "TERM"} {
		t.Setenv(variable, "")
	}
	colour := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, command := range []string{"demo", "codes", "codes DNSLoop", "--help", "agent --help", "explain --help", "rules import --help"} {
		for line := range strings.Lines(colour.ReplaceAllString(onTerminal(t, strings.Fields(command)...), "")) {
			if len(line) > 81 {
				t.Errorf("%s prints %q", command, line)
			}
		}
	}
	if shown := onTerminal(t, "demo"); !strings.Contains(shown, "\x1b[1;31mworker-1: It is the node.\x1b[0m") {
		t.Errorf("no colour in %q", shown)
	}
	if shown := onTerminal(t, "demo", "-o=json") + run(t, "", "demo").stdout; colour.MatchString(shown) {
		t.Errorf("colour in JSON or a pipe: %q", shown)
	}
	if t.Setenv("NO_COLOR", "1"); colour.MatchString(onTerminal(t, "demo")) {
		t.Error("colour despite NO_COLOR")
	}
}
