//go:build !linux

package frugal

func relaxTimers() {}

// UnmapProgram does nothing here.
func UnmapProgram() {}
