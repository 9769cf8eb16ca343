package host_test

import (
	"errors"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host/hosttest"
)

func TestTheLongestLinkIsReadWhole(t *testing.T) {
	node, want := hosttest.New(t), strings.Repeat("/folder", 585) // 4,095 bytes
	node.Link("/proc/9/fd/3", want)
	var got string
	if err := node.Descriptors(9, func(_, target string) bool { got = target; return true }); err != nil || got != want {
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
