package terminal

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

func TestForAPipeProseIsWrappedButNotCommands(t *testing.T) {
	line := strings.Repeat("word ", 14) + "word"
	var page Page
	page.Steps("Fix ", line+" more:\n- "+line+" more.\n  "+line+" more")
	want := "Fix " + line + "\n    more:\n    - " + line + "\n      more.\n      " + line + " more\n"
	if page.String() != want {
		t.Errorf("got:\n%swant:\n%s", page.String(), want)
	}
}

func onScreen(columns int, text string) string {
	page := Page{Screen: Screen{Columns: columns}}
	page.Command("    ", text)
	return page.String()
}

// Bash prints a function as it parsed it, and so shows whether two spellings are one command, without running either.
func TestAContinuedCommandIsTheSameToTheShell(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("it needs bash")
	}
	codes, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	commands := []string{`echo "a b $(echo "c d e") f" 'g \' h\ i j # k l m`, "echo `echo 'a b'` c d e f"}
	for _, code := range codes.Codes {
		for line := range strings.SplitSeq(code.Fix.Generic(), "\n") {
			if command, is := strings.CutPrefix(line, safetext.CommandIndent); is {
				commands = append(commands, command)
			}
		}
	}
	parsed := func(columns int) []string {
		var script strings.Builder
		for _, command := range commands {
			script.WriteString("f() {\n" + onScreen(columns, command) + "}; declare -f f; echo =====\n")
		}
		cmd := exec.CommandContext(t.Context(), bash, "--norc")
		cmd.Stdin = strings.NewReader(script.String())
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return strings.Split(strings.Join(strings.Fields(string(out)), " "), "=====")
	}
	whole := parsed(0)
	for _, columns := range []int{1, 40, 80} {
		for i, got := range parsed(columns) {
			if got != whole[i] {
				t.Errorf("in %d columns, %s became %s", columns, whole[i], got)
			}
		}
	}
}

func FuzzACommandBreaksOnlyBetweenItsWords(f *testing.F) {
	f.Add("a b 'c", `d "e $(f) \`, 10)
	f.Add("# a", "`b c`\n", 1)
	f.Fuzz(func(t *testing.T, first, second string, columns int) {
		words := []string{"echo", safetext.Quote(first), safetext.Quote(second), "end"}
		got := onScreen(max(columns, 1), strings.Join(words, " "))
		rest := got
		for _, word := range words {
			var found bool
			if rest, found = strings.CutPrefix(strings.TrimLeft(strings.TrimPrefix(rest, " \\\n"), " "), word); !found {
				t.Fatalf("%q is not whole in %q", word, got)
			}
		}
	})
}

func TestATableFitsItsScreen(t *testing.T) {
	for columns, want := range map[int]string{
		60: "NAME   WHAT                      WHERE\nfirst  one two three four five   a-name-of-24-characters!\n",
		50: "NAME   WHAT               WHERE\nfirst  one two three      a-name-of-24-characters!\n       four five\n",
	} {
		table := Table{Header: []string{"NAME", "WHAT", "WHERE"}, Gap: 2}
		table.Add(Bad, "first", "one two three four five", "a-name-of-24-characters!")
		page := Page{Screen: Screen{Columns: columns}}
		page.Table(&table)
		if strings.Join(strings.Fields(page.String()), " ") != strings.Join(strings.Fields(want), " ") || longestLine(page.String()) > columns {
			t.Errorf("in %d columns:\n%s", columns, page.String())
		}
	}
	table := Table{Header: []string{"NAME", "WHERE"}, Gap: 2}
	table.Add(Bad, strings.Repeat("n", 40), strings.Repeat("w", 50))
	page := Page{Screen: Screen{Colour: true}}
	if page.Table(&table); page.String() != "NAME\n\x1b[1;31m"+strings.Repeat("n", 40)+"\x1b[0m\n  where: "+strings.Repeat("w", 50)+"\n" {
		t.Errorf("a column with no room gives %q", page.String())
	}
}

func longestLine(text string) (longest int) {
	for line := range strings.SplitSeq(text, "\n") {
		longest = max(longest, length(line))
	}
	return longest
}
