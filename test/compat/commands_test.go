package compat

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z-]+) +[A-Z]`)
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  .*?(?:\((default (?:"[^"]*"|\S+))\))?$`)
)

func TestCommandsAndFlags(t *testing.T) {
	t.Parallel()
	must(t, Check("*/commands.txt", append(usage(t, "nodetriage"), usage(t, "kubectl-nodetriage")...)))
}

// usage lists what a command's help offers, and what that of each command beneath it does.
func usage(t *testing.T, name string) []string {
	help := string(output(t, strings.Fields(name+" --help")...))
	facts := []string{name}
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		short, long, kind, preset := match[1], match[2], match[3], match[4]
		if facts = append(facts, strings.TrimSpace(name+" "+long+kind+" "+preset)); short != "" {
			facts = append(facts, name+" "+short+" is "+long)
		}
	}
	_, commands, _ := strings.Cut(help, "Available Commands:\n")
	commands, _, _ = strings.Cut(commands, "\n\n")
	for _, match := range commandLine.FindAllStringSubmatch(commands, -1) {
		facts = append(facts, usage(t, name+" "+match[1])...)
	}
	return facts
}

// Each line of the listing is a status and a command line.
func TestExitStatuses(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		places := map[string]string{"RELEASE": r.file(""), "NODE": r.node(t), "EMPTY": t.TempDir(), "CLUSTER": serve(t, r.file("cluster.json"))}
		for line := range strings.Lines(string(read(t, r.file("exit-statuses.txt")))) {
			t.Run(strings.TrimSpace(line), func(t *testing.T) {
				words := strings.Fields(line)
				for i := range words {
					words[i] = os.Expand(words[i], func(name string) string { return places[name] })
				}
				status, err := strconv.Atoi(words[0])
				must(t, err)
				run(t, []int{status}, words[1:]...)
			})
		}
	})
}
