// Package cgroups reads what pods and services use, and what holds them back, from cgroup v1 or v2.
package cgroups

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
)

const mount = "/sys/fs/cgroup"

// Tree is a node's cgroups at one moment.
type Tree struct {
	root    *host.Root
	unified bool
	// Groups has the path of each pod's and each system service's cgroup, below a controller's mount.
	Groups map[host.Owner]string
}

// Find lists the cgroups.
func Find(root *host.Root) *Tree {
	_, err := root.Stat(mount + "/cgroup.controllers")
	t := &Tree{root: root, unified: err == nil, Groups: map[host.Owner]string{}}
	t.find("", 4)
	return t
}

func (t *Tree) find(group string, depth int) {
	names, _ := t.root.ReadDir(t.dir("memory", group))
	for _, name := range names {
		unit := strings.TrimSuffix(name, ".slice")
		// pod<uid> under cgroupfs, kubepods-<class>-pod<uid> under systemd.
		switch at := strings.LastIndex("-"+unit, "-pod"); {
		case at >= 0 && len(unit)-at > len("podruntime")+8:
			t.Groups[host.Owner{PodUID: strings.ReplaceAll(unit[at+len("pod"):], "_", "-")}] = group + "/" + name
		case strings.HasSuffix(name, ".service"):
			t.Groups[host.Owner{Unit: name}] = group + "/" + name
		case depth > 0 && (unit != name || strings.HasPrefix(name, "kube") || name == "burstable" || name == "besteffort"):
			t.find(group+"/"+name, depth-1)
		}
	}
}

func (t *Tree) dir(controller, group string) string {
	if t.unified {
		return mount + group
	}
	return mount + "/" + controller + group
}

// children returns the groups right below one, such as a pod's containers.
func (t *Tree) children(group string) (groups []string) {
	names, _ := t.root.ReadDir(t.dir("memory", group))
	for _, name := range names {
		const containerID = 64
		if len(name) >= containerID {
			groups = append(groups, group+"/"+name)
		}
	}
	return groups
}

// sum adds up the numbers after the keys, in a file of "key value" or "key=value" words. A missing file gives 0.
func (t *Tree) sum(controller, group, file string, keys ...string) (total uint64) {
	data, _ := t.root.ReadFile(path.Join(t.dir(controller, group), file))
	words := strings.Fields(strings.ReplaceAll(string(data), "=", " "))
	for i := 1; i < len(words); i++ {
		if slices.Contains(keys, words[i-1]) {
			number, _ := strconv.ParseUint(words[i], 10, 64)
			total += number
		}
	}
	return total
}

// number reads a file that holds one. "max", and a missing file, give 0.
func (t *Tree) number(controller, group, file string) uint64 {
	number, _ := t.root.ReadUint(path.Join(t.dir(controller, group), file))
	return number
}

// Usage is what a group uses. CPU and DiskBytes count from its creation.
type Usage struct {
	CPU                      time.Duration
	Memory, DiskBytes, Tasks uint64
}

// Usage reads cpu.stat, memory.stat, io.stat and pids.current, or their forerunners. Memory leaves out the cache that can be dropped.
func (t *Tree) Usage(group string) Usage {
	u := Usage{Tasks: t.number("pids", group, "pids.current")}
	if t.unified {
		u.CPU = time.Duration(t.sum("", group, "cpu.stat", "usage_usec")) * time.Microsecond
		u.Memory = t.sum("", group, "memory.stat", "anon", "shmem")
		u.DiskBytes = t.sum("", group, "io.stat", "rbytes", "wbytes")
		return u
	}
	u.CPU = time.Duration(t.number("cpuacct", group, "cpuacct.usage"))
	u.Memory = t.sum("memory", group, "memory.stat", "total_rss", "total_shmem")
	u.DiskBytes = t.sum("blkio", group, "blkio.throttle.io_service_bytes_recursive", "Read", "Write")
	return u
}

// Throttling counts the periods in which a group wanted CPU, and those in which it used up its quota.
type Throttling struct{ Periods, Throttled uint64 }

// Throttling returns that of a pod or of one of its containers, whichever was throttled more. Their quotas may be the same.
func (t *Tree) Throttling(group string) (most Throttling) {
	for _, g := range append(t.children(group), group) {
		if throttled := t.sum("cpu", g, "cpu.stat", "nr_throttled"); throttled > most.Throttled {
			most = Throttling{t.sum("cpu", g, "cpu.stat", "nr_periods"), throttled}
		}
	}
	return most
}

// PIDs returns the processes of a pod's containers.
func (t *Tree) PIDs(group string) (pids []int) {
	for _, container := range t.children(group) {
		lines, _ := t.root.Lines(t.dir("memory", container) + "/cgroup.procs")
		for _, line := range lines {
			if pid, _ := strconv.Atoi(line.Text); pid > 0 {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// Ceiling is a limit that a pod did not set, and that has been reached. The zero Ceiling is none.
type Ceiling struct {
	File  string
	Limit uint64
}

// TaskCeiling returns the nearest limit on processes that the pod, or a group above it, has reached. Before Linux 6.1 there is no pids.peak.
func (t *Tree) TaskCeiling(pod string) Ceiling {
	for group := pod; len(group) > 1; group = path.Dir(group) {
		limit := t.number("pids", group, "pids.max")
		if limit > 0 && max(t.number("pids", group, "pids.peak"), t.number("pids", group, "pids.current")) >= limit {
			return Ceiling{t.dir("pids", group) + "/pids.max", limit}
		}
	}
	return Ceiling{}
}

// MemoryCeiling returns the nearest limit on memory that a group above the pod has reached.
func (t *Tree) MemoryCeiling(pod string) Ceiling {
	limitFile, peakFile := "memory.limit_in_bytes", "memory.max_usage_in_bytes"
	if t.unified {
		limitFile, peakFile = "memory.max", "memory.peak"
	}
	for group := path.Dir(pod); len(group) > 1; group = path.Dir(group) {
		if limit := t.number("memory", group, limitFile); limit > 0 && t.number("memory", group, peakFile) >= limit/100*99 {
			return Ceiling{t.dir("memory", group) + "/" + limitFile, limit}
		}
	}
	return Ceiling{}
}
