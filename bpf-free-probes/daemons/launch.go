package daemons

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/coreos/go-systemd/v22/unit"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
)

// launch is the command line and the environment with which a service is started, as its files give them.
type launch struct {
	args        []string
	environment map[string]string
	// files are those that it was read from, and the files of variables that they name.
	files []string
}

// setting returns what a flag gives, or else a variable.
func (l *launch) setting(variable string, flags ...string) string {
	value, _ := flagValue(l.args, flags...)
	return cmp.Or(value, l.environment[variable])
}

// readLaunch reads a service's unit, with its drop-ins and files of variables. Without one, it reads the script that k3s installs for OpenRC.
func readLaunch(root *host.Root, service string) launch {
	l, name := launch{environment: map[string]string{}}, strings.TrimSuffix(service, ".service")
	if service == "" {
		return l
	}
	var command string
	var variableFiles []string
	files := slices.Concat(root.SystemdFiles("system/"+service), root.SystemdFiles("system/"+service+".d/*.conf"))
	for _, file := range files {
		data, _ := root.ReadFile(file)
		options, _ := unit.DeserializeOptions(bytes.NewReader(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))) // systemd too uses what comes before a bad line
		for _, option := range options {
			switch value := strings.NewReplacer("%N", name, "%n", service).Replace(option.Value); option.Name {
			case "ExecStart":
				command = value
			case "Environment":
				l.assign(words(value)...)
			case "EnvironmentFile":
				variableFiles = append(variableFiles, strings.TrimPrefix(value, "-"))
			}
		}
	}
	if script, err := root.ReadFile(path.Join("/etc/init.d", name)); err == nil && len(files) == 0 {
		_, command, _ = strings.Cut(string(script), `command_args="`)
		command, _, _ = strings.Cut(command, `"`)
		variableFiles = []string{"/etc/environment", "/etc/rancher/k3s/" + name + ".env"}
	}
	l.files = slices.Concat(files, variableFiles)
	for _, line := range readLines(root, variableFiles) {
		l.assign(strings.Join(words(strings.TrimPrefix(line.Text, "export ")), " "))
	}
	l.args = words(os.Expand(command, func(variable string) string { return l.environment[variable] }))
	return l
}

func (l *launch) assign(pairs ...string) {
	for _, pair := range pairs {
		if name, value, found := strings.Cut(pair, "="); found {
			l.environment[name] = value
		}
	}
}

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'\\])+`) })

// words splits a line at the spaces that no quotes enclose, and drops the quotes.
func words(line string) []string {
	all := word().FindAllString(line, -1)
	for i := range all {
		all[i] = strings.NewReplacer(`"`, "", "'", "").Replace(all[i])
	}
	return all
}
