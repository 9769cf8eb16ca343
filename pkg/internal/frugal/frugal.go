// Package frugal suits the process to a program that runs on every node, and mostly sleeps.
package frugal

import (
	"os"
	"runtime"
	"runtime/debug"
)

// KeepHeapSmall has garbage collected early. Little is live, so that costs little CPU time.
func KeepHeapSmall() { collectAt(50) }

// Rest gives back what the start or some trouble has used, and keeps the heap smaller still: a calm node makes little garbage.
func Rest() {
	collectAt(35)
	debug.FreeOSMemory()
	UnmapProgram()
}

// Work spends a few MiB to save CPU time, which a node in trouble may be short of.
func Work() { collectAt(100) }

func collectAt(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// WakeSeldom spares wake-ups, which are most of an idle agent's CPU time. With one processor, its many short reads wake no further threads.
func WakeSeldom() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	relaxTimers()
}
