//go:build !linux

package host

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

const nonBlocking = 0

// Only copies of a node can be read on other systems.
func isProcfs(string) bool { return false }

func handleOf(string) *os.File { return nil }

func openInside(*os.File, string) (*os.File, error) { return nil, errors.ErrUnsupported }

func statInside(*os.File, string) (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func readlinkAt(dir *os.File, name string, _ *[longestLink]byte) (string, error) {
	return os.Readlink(filepath.Join(dir.Name(), name))
}
