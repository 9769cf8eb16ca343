//go:build !windows

package terminal

import "os"

func takesColour(*os.File) bool { return true }
