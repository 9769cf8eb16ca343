package mounts

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
)

func scanLines(table io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(table)
	lines.Buffer(make([]byte, 32<<10), 1<<20) // an overlay lists all its layers
	return lines
}

// parsePortably is for the systems where mountinfo has no reader. It needs only the start of each line, up to the filesystem's type.
func parsePortably(table io.Reader, podsDir string) (Facts, error) {
	mounts, lines := newTally(podsDir), scanLines(table)
	for lines.Scan() {
		if len(lines.Bytes()) == 0 {
			continue
		}
		rest, filesystem, whole := bytes.Cut(lines.Bytes(), []byte(" - "))
		var target []byte
		for field := 0; field < 5 && whole; field++ {
			target, rest, whole = bytes.Cut(rest, []byte(" "))
		}
		if !whole {
			return Facts{}, fmt.Errorf("line %d is not a mount", mounts.total+1)
		}
		fsType, _, _ := bytes.Cut(filesystem, []byte(" "))
		mounts.add(string(unescape(target)), string(fsType))
	}
	return mounts.facts(), lines.Err()
}

// unescape undoes the kernel's octal escapes, such as \040 for a space.
func unescape(field []byte) []byte {
	if bytes.IndexByte(field, '\\') < 0 {
		return field
	}
	var out []byte
	for i := 0; i < len(field); i++ {
		if field[i] == '\\' && i+3 < len(field) {
			if c, err := strconv.ParseUint(string(field[i+1:i+4]), 8, 8); err == nil {
				out, i = append(out, byte(c)), i+3
				continue
			}
		}
		out = append(out, field[i])
	}
	return out
}
