package mounts

import (
	"bufio"
	"cmp"
	"io"

	"github.com/moby/sys/mountinfo"
)

// parse skips every mount once it is counted, so that the library keeps none.
func parse(table io.Reader, podsDir string) (Facts, error) {
	mounts := newTally(podsDir)
	_, err := mountinfo.GetMountsFromReader(&shortLines{lines: scanLines(table)}, func(info *mountinfo.Info) (skip, stop bool) {
		mounts.add(info.Mountpoint, info.FSType)
		return true, false
	})
	return mounts.facts(), err
}

// shortLines leaves out what mountinfo refuses and nothing here needs: the blank lines of a copied file,
// and the end of a line of 64 KiB or more, which is an overlay's list of layers.
type shortLines struct {
	lines *bufio.Scanner
	rest  []byte
}

func (r *shortLines) Read(buffer []byte) (int, error) {
	const longest = bufio.MaxScanTokenSize - 2
	for len(r.rest) == 0 {
		if !r.lines.Scan() {
			return 0, cmp.Or(r.lines.Err(), io.EOF)
		}
		if line := r.lines.Bytes(); len(line) > 0 {
			r.rest = append(line[:min(len(line), longest)], '\n')
		}
	}
	n := copy(buffer, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
