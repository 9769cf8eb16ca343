package compat

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host/hosttest"
	"github.com/nodetriage/nodetriage/pkg/cli"
	"github.com/nodetriage/nodetriage/pkg/plugin"
)

// TestMain makes the test binary either program when it is run under that name.
// If the tests built the programs instead, go test would go on showing a cached pass after they changed.
func TestMain(m *testing.M) {
	switch os.Args[0] {
	case "nodetriage":
		os.Exit(cli.Main("test"))
	case "kubectl-nodetriage":
		os.Exit(plugin.Main("test"))
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	must(t, err)
	return content
}

// release is the name of a folder in testdata.
type release string

func (r release) file(name string) string    { return filepath.Join("testdata", string(r), name) }
func (r release) listing(name string) string { return string(r) + "/" + name }

func (r release) node(t *testing.T) string { return r.unpack(t, "node.txtar") }

// unpack writes a node's files, and returns their directory.
func (r release) unpack(t *testing.T, archive string) string {
	return hosttest.New(t, string(read(t, r.file(archive)))).Dir
}

func eachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Parallel()
	folders, err := os.ReadDir("testdata")
	must(t, err)
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) { test(t, release(folder.Name())) })
	}
}

// command prepares a program, named by args[0], whose environment leads to no cluster.
func command(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Args, cmd.Env = args, []string{"KUBECONFIG=" + os.DevNull, "GORACE=atexit_sleep_ms=0"}
	return cmd
}

// run returns a program's standard output, if it ends with one of the statuses.
func run(t *testing.T, statuses []int, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := command(t, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if !slices.Contains(statuses, cmd.ProcessState.ExitCode()) {
		t.Fatalf("%q: want an exit status in %v, got %d (%v):\n%s%s", args, statuses, cmd.ProcessState.ExitCode(), err, stdout, &stderr)
	}
	return stdout
}

// output is run for a status that is a verdict, whichever it is.
func output(t *testing.T, args ...string) []byte {
	t.Helper()
	return run(t, []int{0, 1, 3}, args...)
}
