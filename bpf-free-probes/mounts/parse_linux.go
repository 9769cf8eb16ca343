package mounts

import (
	"io"
	"runtime"
	"strings"

	"github.com/moby/sys/mountinfo"
)

// collectEvery bounds the garbage of a huge table; an ordinary one never comes to it. mountinfo allocates
// about 500 bytes for each line, so fast that the heap would overshoot while the collector ran beside it.
const collectEvery = 8000

// parse reads the table again with the portable parser if mountinfo cannot read it. mountinfo refuses a line
// of 64 KiB, which an overlay with many layers can have, and the blank or shortened lines of a copied file.
func parse(table io.ReadSeeker, podsDir string) (Facts, error) {
	if facts, ok := parseWithMountinfo(table, podsDir); ok {
		return facts, nil
	}
	if _, err := table.Seek(0, io.SeekStart); err != nil {
		return Facts{}, err
	}
	return parsePortably(table, podsDir)
}

func parseWithMountinfo(table io.Reader, podsDir string) (_ Facts, ok bool) {
	mounts := newTally(podsDir)
	doubted, err := mountinfo.GetMountsFromReader(table, func(info *mountinfo.Info) (skip, stop bool) {
		if doubtful(info) {
			return false, true // stop is ignored for a mount that is skipped
		}
		mounts.add(info.Mountpoint, info.FSType)
		if mounts.total%collectEvery == 0 {
			runtime.GC()
		}
		return true, false
	})
	return mounts.facts(), err == nil && len(doubted) == 0
}

// doubtful reports whether the portable parser might read the mount's line otherwise. The filter does not see the line itself.
func doubtful(info *mountinfo.Info) bool {
	// mountinfo takes the last "-" for the separator and any word for the number 0, so it accepts some damaged lines.
	damaged := info.Parent == 0 || info.Root == "-" || info.Mountpoint == "-" || info.Options == "-" || strings.Contains(info.Optional, "-")
	// It leaves the escapes from \200 to \377 in a target, and undoes those in a type.
	escaped := strings.Contains(info.Mountpoint, `\2`) || strings.Contains(info.Mountpoint, `\3`) || strings.ContainsAny(info.FSType, " \t\n\\#")
	return damaged || escaped
}
