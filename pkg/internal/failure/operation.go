package failure

import (
	"regexp"
	"strings"
	"sync"
)

// Operation is what a call was trying to do. The kernel gives one errno for quite different shortages:
// ENOSPC is a disk only for a File.
type Operation string

// The operations.
const (
	Unknown   Operation = "unknown"
	File      Operation = "file"
	Store     Operation = "store" // a step on the runtime's own storage, whose error names no file
	Mount     Operation = "mount"
	Overlay   Operation = "overlay" // mounting an overlay, which also writes to its work directory
	Watch     Operation = "watch"
	Spawn     Operation = "spawn"
	Namespace Operation = "namespace"
	Cgroup    Operation = "cgroup"
	BPF       Operation = "bpf"
	Key       Operation = "key"
	Socket    Operation = "socket"
)

// Operations returns every operation.
func Operations() []Operation {
	return []Operation{Unknown, File, Store, Mount, Overlay, Watch, Spawn, Namespace, Cgroup, BPF, Key, Socket}
}

// wording is how the text before an errno ends, for one operation.
type wording struct {
	operation Operation
	// errno, if set, is the only one that the wording is about.
	errno Errno
	// hint is text that ending needs, and spares most lines the expression.
	hint   string
	ending func() *regexp.Regexp
}

func words(operation Operation, errno Errno, hint, ending string) wording {
	return wording{operation, errno, hint, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:` + ending + `)$`) })}
}

// wordings are tried in order. A path is no proof of a File, so the operations that also name one come before it.
var wordings = sync.OnceValue(func() []wording {
	const fileCall = `open(?:at2?)?|creat|read(?:dirent|link)?|p?write|f?(?:data)?sync|close|[lf]?stat(?:at|fs)?|mk(?:dir|nod)(?:at)?|` +
		`(?:sym|un)?link(?:at)?|rename(?:at)?|remove|rmdir|[lf]?ch(?:mod|own)(?:at)?|chtimes|f?truncate|fallocate|l?setxattr`
	return []wording{
		words(Spawn, "", "fork/exec ", `fork/exec \S+`),
		words(Spawn, "", "Failed to ", `Failed to fork[^:]*|Failed to spawn executor`),
		words(Overlay, "", "overlay", `overlay mount to \S+|fstype: overlay, .* err`),
		words(Mount, "", "flags", `flags[=:] ?[\w|]+(?:, data[=:] ?[^ ]+)?`),
		words(Mount, "", "MS_", `\bMS_[A-Z]+`),
		words(Mount, "", "system call failed", `system call failed`),
		words(Mount, "", "mount", `mount through procfd|move_mount[^:]*|\bmount:? \S+ (?:on|to) \S+(?: failed)?`),
		words(Mount, "", " caused", `to rootfs .{0,400} caused`),
		words(Overlay, "", "failed to mount ", `failed to mount (?:rootfs component[^:]*(?::[^ ][^:]*)*|\S+)`),
		words(Key, "", "key", `create session key|session keyring|create keyring \S+`),
		words(Socket, "", "", `\b(?:dial|listen|accept|read|write) (?:tcp|udp|unix)\w*:? \S+(?: \w+)?`),
		words(File, "", "/", `\b(?:`+fileCall+`) "?/[^\s"]*"?(?: /\S*)?(?:: \w+)?`),
		words(File, "", "mount", `\bun?mount(?::| target)? "?/[^:]{0,300}`),
		// Making an inotify instance needs a descriptor too, so only the words right before EMFILE tell them apart.
		words(Watch, tooManyFiles, "", `(?:[Ii]notify|[Ww]atcher|directory watch|file target manager|failed complete|allocate manager object)[^:/]{0,60}`),
		words(Watch, noSpace, "notify", `[Ii]notify(?:[_ :(].{0,500})?`),
		words(Watch, noSpace, "atch", `(?:to|a|add|adding|directory|file|[Ee]rror) [Ww]atch(?:er|ing)?\b.{0,500}`),
		words(File, "", "/", `(?:[\w.]+:? )?['"\x60]?\B/[^\s"':]+[^:]{0,300}`),
		words(Namespace, "", "", `(?:unshare|namespace|\bclone)[^:]*`),
		words(Cgroup, "", "", `(?:cgroup|cpuset)[^:]*`),
		words(BPF, "", "", `(?:bpf|BPF)[^:]*`),
		words(Store, "", "failed to ", `failed to (?:create containerd container|(?:create|prepare extraction) snapshot(?: "[^"]*")?|(?:create|add) (?:temp dir|lease))`),
		words(Store, "", "failed ", `failed to (?:extract|register) layer(?: \S+)?|failed commit on ref \S+`),
		words(Store, "", "from daemon", `Error response from daemon`),
	}
})

// operationOf classifies the text that leads up to an errno. It also returns where the words that decided begin,
// or len(lead) if none did.
func operationOf(lead string, errno Errno) (Operation, int) {
	for _, w := range wordings() {
		if w.errno != "" && w.errno != errno || !strings.Contains(lead, w.hint) {
			continue
		}
		if found := w.ending().FindStringIndex(lead); found != nil {
			return w.operation, found[0]
		}
	}
	return Unknown, len(lead)
}
