package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sys/unix"
)

const nonBlocking = unix.O_NONBLOCK

func isProcfs(dir string) bool {
	var stat unix.Statfs_t
	return unix.Statfs(dir, &stat) == nil && stat.Type == unix.PROC_SUPER_MAGIC
}

func handleOf(dir string) *os.File {
	handle, _ := os.OpenFile(dir, unix.O_PATH, 0) // without one, Resolve does the work
	return handle
}

// openInside follows links as if root were "/".
func openInside(root *os.File, name string) (*os.File, error) {
	return openInsideAs(root, name, unix.O_RDONLY|nonBlocking)
}

// statInside does not open the file itself, so it is safe for a pipe or a device.
func statInside(root *os.File, name string) (fs.FileInfo, error) {
	file, err := openInsideAs(root, name, unix.O_PATH)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

func openInsideAs(root *os.File, name string, flags uint64) (*os.File, error) {
	defer runtime.KeepAlive(root)
	fd, err := unix.Openat2(int(root.Fd()), name, &unix.OpenHow{Flags: flags | unix.O_CLOEXEC, Resolve: unix.RESOLVE_IN_ROOT})
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), filepath.Join(root.Name(), name)), nil
}

// readlinkAt saves a walk from the root for each of what may be a million descriptors.
func readlinkAt(dir *os.File, name string, buffer *[longestLink]byte) (string, error) {
	n, err := unix.Readlinkat(int(dir.Fd()), name, buffer[:])
	if err != nil {
		return "", err
	}
	return string(buffer[:n]), nil
}
