package host_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host/hosttest"
)

// It uses the real /proc, since XFS could not hold such a link in a fixture.
func TestTheLongestLinkIsReadWhole(t *testing.T) {
	const longest = 4095
	want, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for len(want) < longest-100 {
		want += "/folder"
	}
	want += "/" + strings.Repeat("x", longest-len(want)-1)
	if err := os.MkdirAll(want, 0o700); err != nil {
		t.Fatal(err)
	}
	folder, err := os.Open(want)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	machine, err := host.New("/")
	if err != nil {
		t.Fatal(err)
	}
	targets := map[string]string{}
	err = machine.Descriptors(os.Getpid(), func(fd, target string) bool { targets[fd] = target; return true })
	if got := targets[fmt.Sprint(folder.Fd())]; err != nil || got != want {
		t.Errorf("got %d bytes of %d, %v", len(got), len(want), err)
	}
}

func TestAPipeIsRefusedWithoutBlocking(t *testing.T) {
	node := hosttest.New(t)
	if err := syscall.Mkfifo(filepath.Join(node.Dir, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := node.ReadFile("/pipe"); !errors.Is(err, host.ErrNotRegular) {
		t.Errorf("got %v", err)
	}
}
