package stamps

import (
	"io/fs"
	"syscall"
	"time"
)

// changed is the inode's time: package managers and rsync set the time of modification to that of their own copy.
func changed(info fs.FileInfo) time.Time {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return time.Unix(stat.Ctim.Unix())
	}
	return info.ModTime()
}
