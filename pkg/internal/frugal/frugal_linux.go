package frugal

import (
	"os"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// timerSlack is how late the kernel may end a sleep.
const timerSlack = 10 * time.Millisecond

// relaxTimers slows the Go runtime's monitor thread, which otherwise naps 20 µs at a time whenever anything runs.
// A build with cgo cannot do this, and goes without.
func relaxTimers() {
	_, _, _ = syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
}

// UnmapProgram lets go of the program's own pages, many of which only its start needed. They stay
// in the kernel's cache, which maps again those that are still needed, and can reclaim the others first.
func UnmapProgram() {
	// In any but a static build, the loader has written to pages that are read-only now.
	build, _ := debug.ReadBuildInfo()
	if build == nil || !slices.Contains(build.Settings, debug.BuildSetting{Key: "-buildmode", Value: "exe"}) ||
		!slices.Contains(build.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
		return
	}
	program, err := os.Executable()
	self, selfErr := procfs.Self()
	if err != nil || selfErr != nil {
		return
	}
	mappings, _ := self.ProcMaps() // without them, the pages stay
	for _, m := range mappings {
		if m.Pathname == program && !m.Perms.Write {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.StartAddr, m.EndAddr-m.StartAddr, unix.MADV_DONTNEED)
		}
	}
}
