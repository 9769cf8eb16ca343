package host_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
	"github.com/nodetriage/nodetriage/bpf-free-probes/host/hosttest"
)

func TestLinksStayInsideTheRoot(t *testing.T) {
	outside := hosttest.New(t, "-- file --\noutside\n").Dir + "/file"
	node := hosttest.New(t)
	node.Write(outside, "inside\n")
	node.Link("/etc/absolute", outside)
	node.Link("/etc/relative", strings.Repeat("../", 20)+outside)
	node.Link("/proc/1/root", "/")
	for _, name := range []string{"/etc/absolute", "/etc/relative", "/../.." + outside, "/proc/1/root" + outside} {
		for kernel, root := range map[string]*host.Root{"this": node.Root, "an older": node.AsOnOlderKernels()} {
			if data, err := root.ReadFile(name); string(data) != "inside\n" {
				t.Errorf("on %s kernel, %s reads %q, %v", kernel, name, data, err)
			}
		}
		if target, err := node.Target(name); target != outside {
			t.Errorf("%s leads to %q, %v", name, target, err)
		}
	}
}

func TestErrorsNameTheNodesPath(t *testing.T) {
	node := hosttest.New(t, "-- loop -> /loop --\n-- dir/ --\n-- large --\n")
	if err := os.Truncate(filepath.Join(node.Dir, "large"), 4<<20+1); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"/loop": "too many levels", "/dir": "directory", "/large": "larger than 4 MiB", "/absent": "no such file"} {
		data, err := node.ReadFile(name)
		if data != nil || err == nil || !strings.Contains(err.Error(), " "+name+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %d bytes, %v; want %q", name, len(data), err, want)
		}
	}
	if _, err := host.New(filepath.Join(node.Dir, "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent root: %v", err)
	}
}

func TestSystemdFilesSortByNameAndHideEachOther(t *testing.T) {
	node := hosttest.New(t, `
-- usr/lib/systemd/a.d/1.conf --
-- usr/lib/systemd/a.d/3.conf --
-- run/systemd/a.d/2.conf --
-- etc/systemd/a.d/3.conf --
-- etc/systemd/a.d/4.conf.bak --
`)
	want := []string{"/usr/lib/systemd/a.d/1.conf", "/run/systemd/a.d/2.conf", "/etc/systemd/a.d/3.conf"}
	if got := node.SystemdFiles("a.d/*.conf"); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
