//go:build !linux

package mounts

import "io"

// parse does without mountinfo, whose reader exists only on Linux.
func parse(table io.Reader, podsDir string) (Facts, error) { return parsePortably(table, podsDir) }
