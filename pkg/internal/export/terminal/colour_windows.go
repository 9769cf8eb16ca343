package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesColour asks the console to act on escape sequences, which by default it prints.
func takesColour(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	return windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
