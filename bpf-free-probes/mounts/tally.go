package mounts

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
)

// tally sums up a table one mount at a time. mountinfo leaves garbage for every line, and the heap grows to a multiple
// of what is live before that is collected. So the tally stays small, and Volumes are made only at the end.
type tally struct {
	podsDir string
	total   int

	// text holds each volume's path below podsDir, then its type.
	text    []byte
	volumes []lengths

	// stacks counts the mounts on each target, by its hash. As a uint64, the key would pad each entry by a third.
	stacks       map[[2]uint32]int32
	seed         maphash.Seed
	stacked      string
	stackedCount int
}

type lengths struct{ path, fsType int32 }

func newTally(podsDir string) *tally {
	return &tally{podsDir: podsDir, stacks: map[[2]uint32]int32{}, seed: maphash.MakeSeed()}
}

// add copies what it keeps, since its arguments may be parts of a much longer line.
func (t *tally) add(target, fsType string) {
	t.total++
	hash := maphash.String(t.seed, target)
	key := [2]uint32{uint32(hash), uint32(hash >> 32)}
	t.stacks[key]++
	height := int(t.stacks[key])
	if height > t.stackedCount {
		if t.stackedCount = height; t.stacked != target {
			t.stacked = strings.Clone(target)
		}
	}
	if path, inPods := strings.CutPrefix(target, t.podsDir); inPods && height == 1 && len(t.volumes) < maxVolumes {
		if _, isVolume := volumeAt(path); isVolume {
			t.text = append(append(t.text, path...), fsType...)
			t.volumes = append(t.volumes, lengths{int32(len(path)), int32(len(fsType))})
		}
	}
}

// facts ends the tally.
func (t *tally) facts() Facts {
	t.stacks = nil // makes room
	facts := Facts{Total: t.total, Stacked: t.stacked, StackedCount: t.stackedCount}
	facts.Volumes = slices.Grow(facts.Volumes, len(t.volumes))
	text := bytes.NewBuffer(t.text)
	for _, length := range t.volumes {
		target := t.podsDir + string(text.Next(int(length.path)))
		volume, _ := volumeAt(target[len(t.podsDir):])
		volume.Path, volume.FSType = target, string(text.Next(int(length.fsType)))
		facts.Volumes = append(facts.Volumes, volume)
	}
	return facts
}

// volumeAt takes apart UID/volumes/PLUGIN/NAME or UID/volume-subpaths/NAME, either of which may go on.
func volumeAt(path string) (_ Volume, ok bool) {
	uid, inside, _ := strings.Cut(path, "/")
	plugin := "subpath"
	if rest, whole := strings.CutPrefix(inside, "volumes/"); whole {
		plugin, inside, ok = strings.Cut(rest, "/")
	} else {
		inside, ok = strings.CutPrefix(inside, "volume-subpaths/")
	}
	name, _, _ := strings.Cut(inside, "/")
	return Volume{PodUID: uid, Plugin: strings.TrimPrefix(plugin, "kubernetes.io~"), Name: name}, ok
}
