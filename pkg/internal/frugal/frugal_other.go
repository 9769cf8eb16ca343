//go:build !linux

package frugal

func relaxTimers() {}

// UnmapStartUp does nothing here.
func UnmapStartUp() {}
