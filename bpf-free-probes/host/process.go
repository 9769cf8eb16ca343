package host

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Process is what /proc/PID/stat says.
type Process struct {
	PID, Parent int
	// Command is the name that the process chose for itself.
	Command string
	// State is R, S, D (uninterruptible), T (stopped), Z (zombie) and so on.
	State   byte
	Threads int
	// Start is the time from boot to the process's start.
	Start time.Duration
}

// Owner says whom a process belongs to, by its cgroup, which it cannot choose.
type Owner struct {
	// Unit is its systemd service or scope, if any.
	Unit string
	// PodUID is set if it runs in a pod.
	PodUID string
}

// Gone reports whether err only means that a process, or one of its descriptors, has ended.
func Gone(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESRCH) }

// ProcPath returns /proc/PID/name.
func ProcPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// PIDs lists the node's processes in order.
func (r *Root) PIDs() ([]int, error) {
	names, err := r.ReadDir("/proc")
	var pids []int
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil {
			pids = append(pids, pid)
		}
	}
	slices.Sort(pids)
	return pids, err
}

// Process reads /proc/PID/stat.
func (r *Root) Process(pid int) (Process, error) {
	data, err := r.ReadFile(ProcPath(pid, "stat"))
	if err != nil {
		return Process{}, err
	}
	return parseStat(pid, data)
}

func parseStat(pid int, data []byte) (Process, error) {
	// The command may itself hold parentheses and spaces.
	left, right := bytes.IndexByte(data, '('), bytes.LastIndexByte(data, ')')
	fields := strings.SplitN(strings.TrimSpace(string(data[right+1:])), " ", 21)
	if left < 0 || right < left || len(fields) < 20 {
		return Process{}, fmt.Errorf("parse %s: too few fields", ProcPath(pid, "stat"))
	}
	parent, err1 := strconv.Atoi(fields[1])
	threads, err2 := strconv.Atoi(fields[17])
	ticks, err3 := strconv.ParseInt(fields[19], 10, 64)
	if err := errors.Join(err1, err2, err3); err != nil {
		return Process{}, fmt.Errorf("parse %s: %w", ProcPath(pid, "stat"), err)
	}
	const tick = 10 * time.Millisecond // USER_HZ is 100 on every architecture that runs Kubernetes
	return Process{pid, parent, string(data[left+1 : right]), fields[0][0], threads, time.Duration(ticks) * tick}, nil
}

// UID returns the effective user of a process, from /proc/PID/status.
func (r *Root) UID(pid int) (int, error) {
	data, err := r.ReadFile(ProcPath(pid, "status"))
	if err != nil {
		return 0, err
	}
	_, line, _ := strings.Cut(string(data), "\nUid:")
	var realUID, effective int
	_, err = fmt.Sscan(line, &realUID, &effective)
	return effective, named("parse", ProcPath(pid, "status"), err)
}

// Nested reports whether a process is in a PID namespace below the node's, where /proc/PID/status gives it a second PID.
func (r *Root) Nested(pid int) (bool, error) {
	data, err := r.ReadFile(ProcPath(pid, "status"))
	_, rest, _ := strings.Cut(string(data), "\nNSpid:")
	pids, _, _ := strings.Cut(rest, "\n")
	return len(strings.Fields(pids)) > 1, err
}

// From inside a cgroup namespace the "kubepods" directory may be hidden behind "..". A slice's
// name repeats it, which tells a pod's from podruntime.slice, where the daemons often run.
var podCgroup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:kubepods(?:[/-]burstable|[/-]besteffort)?[/-]pod([\w-]+)|/pod([0-9a-f]{8}[0-9a-f-]{24,28}))`)
})

// Owner reads /proc/PID/cgroup.
func (r *Root) Owner(pid int) (Owner, error) {
	data, err := r.ReadFile(ProcPath(pid, "cgroup"))
	if err != nil {
		return Owner{}, err
	}
	// The node may itself run in a pod, as kind does in CI: then all its processes show that one.
	init, _ := r.ReadFile(ProcPath(1, "cgroup"))
	// The outermost pod or unit counts, since a process may name the cgroups below its own.
	var owner Owner
	for line := range strings.Lines(string(data)) {
		for _, found := range podCgroup().FindAllStringSubmatch(line, -1) {
			if owner.PodUID == "" && !bytes.Contains(init, []byte(found[0])) {
				owner.PodUID = strings.ReplaceAll(found[1]+found[2], "_", "-")
			}
		}
		if !strings.HasPrefix(line, "0::") && !strings.Contains(line, ":name=systemd:") {
			continue
		}
		for part := range strings.SplitSeq(strings.TrimSpace(line), "/") {
			isUnit := strings.HasSuffix(part, ".service") || strings.HasSuffix(part, ".scope")
			if isUnit && !bytes.Contains(init, []byte("/"+part+"/")) {
				owner.Unit = part
				break
			}
		}
	}
	if owner.PodUID != "" {
		owner.Unit = ""
	}
	return owner, nil
}

// longestLink is Linux's PATH_MAX, which bounds a link's text.
const longestLink = 4096

// Descriptors calls visit with the number and link text of each open descriptor of a
// process, until it returns false. It never touches the files themselves.
func (r *Root) Descriptors(pid int, visit func(fd, target string) bool) error {
	dir, err := r.Open(ProcPath(pid, "fd"))
	if err != nil {
		return err
	}
	defer dir.Close()
	var buffer [longestLink]byte
	for {
		names, err := dir.Readdirnames(1024)
		for _, fd := range names {
			target, err := readlinkAt(dir, fd, &buffer)
			if Gone(err) {
				continue
			} else if err != nil {
				return named("readlink", ProcPath(pid, "fd/"+fd), err)
			}
			if !visit(fd, target) {
				return nil
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return named("list", ProcPath(pid, "fd"), err)
		}
	}
}

// Uptime reads /proc/uptime.
func (r *Root) Uptime() (time.Duration, error) {
	data, err := r.ReadFile("/proc/uptime")
	if err != nil {
		return 0, err
	}
	seconds, _, _ := strings.Cut(string(data), " ")
	uptime, err := time.ParseDuration(seconds + "s")
	return uptime, named("parse", "/proc/uptime", err)
}
