// Package frugal suits the process to a program that runs on every node, and mostly sleeps.
package frugal

import (
	"os"
	"runtime"
	"runtime/debug"
)

// KeepHeapSmall has garbage collected early. Little is live, so that costs little CPU time.
func KeepHeapSmall() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}

// WakeSeldom spares wake-ups, which are most of an idle agent's CPU time. With one processor, its many short reads wake no further threads.
func WakeSeldom() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
	}
	relaxTimers()
}
