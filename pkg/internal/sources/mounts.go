package sources

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/mounts"
	"github.com/nodetriage/nodetriage/pkg/internal/snapshot"
)

func mountsSource() Source {
	return Spec[mounts.Facts]{
		Key: Mounts, Every: medium, Costly: true, Needs: after(Daemons), Stretch: func(f *mounts.Facts) int { return min(f.Total/200, 2) + f.Total/5000 },
		Read: func(o *Options, s *snapshot.Snapshot) Reader[mounts.Facts] {
			kubelet := &Daemons.In(s).Value.Kubelet
			return func(context.Context) (mounts.Facts, error) {
				facts, err := mounts.Read(o.Root, cmp.Or(kubelet.PID, 1), kubelet.RootDir)
				if err != nil && kubelet.PID != 0 { // it has just exited
					return mounts.Read(o.Root, 1, kubelet.RootDir)
				}
				return facts, err
			}
		},
	}
}

// leftoversSource searches every process, so it leaves time for an ordinary teardown: pods that come and go cost nothing.
func leftoversSource() Source {
	const teardown = 45 * time.Second
	type leftovers = map[string]mounts.Leftovers
	var since map[string]time.Time
	var censusCost int
	return Spec[leftovers]{
		Key: Leftovers, PartOf: string(Mounts), Every: medium, Patience: longestInterval, Transient: true,
		Needs: after(Pods, Containers, Mounts, Census), Stretch: func(*leftovers) int { return censusCost / 10_000 },
		Read: func(o *Options, s *snapshot.Snapshot) Reader[leftovers] {
			since, censusCost = lingering(s, since), Census.In(s).Value.Cost
			uids := slices.DeleteFunc(slices.Sorted(maps.Keys(since)), func(uid string) bool {
				return o.Mode == snapshot.Watching && s.Now.Sub(since[uid]) < teardown
			})
			if len(uids) == 0 || !o.Root.Live() {
				return nil
			}
			return func(context.Context) (leftovers, error) { return mounts.FindLeftovers(o.Root, uids) }
		},
	}
}

// lingering returns the UIDs of the pods that should be gone and are not, and when each was first seen so.
func lingering(s *snapshot.Snapshot, before map[string]time.Time) map[string]time.Time {
	since, staying := map[string]time.Time{}, StayingPods(s)
	volumes, listed := Mounts.In(s).Value.Volumes, Pods.In(s).Value
	for i := range volumes {
		if uid := volumes[i].PodUID; !staying[uid] {
			since[uid] = cmp.Or(before[uid], s.Now)
		}
	}
	for i := range listed {
		if pod := &listed[i]; pod.Deleted && s.Now.After(pod.Deadline) {
			since[pod.DiskUID] = cmp.Or(before[pod.DiskUID], s.Now)
		}
	}
	return since
}

// StayingPods returns the directory UIDs of the pods that are known to have a right to their volumes.
func StayingPods(s snapshot.Holder) map[string]bool {
	staying, listed := map[string]bool{}, Pods.In(s)
	for i := range listed.Value {
		if pod := &listed.Value[i]; listed.OK() && !pod.Finished && !pod.Deleted {
			staying[pod.DiskUID] = true
		}
	}
	for _, sandbox := range Containers.In(s).Value.Sandboxes {
		// A static pod may have no mirror in the API.
		if sandbox.Ready && (sandbox.Static || !listed.OK()) {
			staying[sandbox.Pod.UID] = true
		}
	}
	return staying
}
