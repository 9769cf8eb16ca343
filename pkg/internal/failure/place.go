package failure

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// Place says whose file a path is. It goes by the layout beneath the daemons' directories, so those may be anywhere.
type Place string

// The places.
const (
	Nowhere         Place = "nowhere"          // the error names no path
	DaemonRoot      Place = "daemon-root"      // the kubelet's or the runtime's directory itself
	DaemonState     Place = "daemon-state"     // a file that only they write
	DaemonDisk      Place = "daemon-disk"      // elsewhere in their directories, where others write too
	PodLogs         Place = "pod-logs"         // which log shippers read
	RootFilesystem  Place = "root-filesystem"  // a container's
	ConfigMapVolume Place = "configmap-volume" // which the kubelet fills, on its own disk
	SecretVolume    Place = "secret-volume"    // a Secret's or a projected volume's tmpfs
	PodVolume       Place = "pod-volume"       // any other volume
	NetworkNS       Place = "netns"
	Kernel          Place = "kernel" // /sys, /proc and /dev
	Elsewhere       Place = "elsewhere"
)

// Places returns every place.
func Places() []Place {
	return []Place{Nowhere, DaemonRoot, DaemonState, DaemonDisk, PodLogs, RootFilesystem, ConfigMapVolume, SecretVolume, PodVolume, NetworkNS, Kernel, Elsewhere}
}

// layout is a kind of path. The first group of its expression is the daemon's directory.
type layout struct {
	place Place
	paths *regexp.Regexp
}

// layouts are tried in order.
var layouts = sync.OnceValue(func() []layout {
	const daemons = `.*?(?:/lib/(?:kubelet|containerd|docker|containers|rancher|k0s|cni)|/run/(?:k3s/|k0s/)?containerd|/run/(?:crio|containers|docker|runc)|/microk8s/common/run)`
	of := func(place Place, paths string) layout { return layout{place, regexp.MustCompile(`^` + paths)} }
	return []layout{
		of(Kernel, `()/(?:sys|proc|dev)/`),
		of(NetworkNS, `()(?:/var)?/run/(?:docker/)?netns/`),
		of(RootFilesystem, `(.*?)/io\.containerd\..*/rootfs(?:/|$)`),
		of(RootFilesystem, `(`+daemons+`|.*/docker|.*/containers/storage)/.*/(?:rootfs|merged)(?:/|$)`),
		of(DaemonRoot, `(/var/(?:log/(?:pods|containers)|lib/(?:kubelet|containerd|docker|containers)))(?:/pods|/storage)?/?$`),
		of(PodLogs, `(.*/log/pods)/`),
		of(PodLogs, `(.*/docker)/containers/`),
		of(DaemonState, `(.*/kubelet)/(?:pods|device-plugins|pki)/.`),
		of(DaemonState, `(.*)/(?:pods/[0-9a-f-]{32,36}/(?:etc-hosts|containers/|plugins/|volumes)|(?:cpu|memory)_manager_state)`),
		of(DaemonState, `(.*?)/io\.containerd\.`),
		of(DaemonState, `(.*/containerd)/tmpmounts`),
		of(DaemonState, `(.*/docker|.*/containers/storage)/(?:overlay[\w-]*|aufs|devicemapper|image|network|tmp)/`),
		of(DaemonState, `(/var/lib/cni)/.`),
		of(DaemonDisk, `(`+daemons+`)(?:[/-]|$)`),
		of(DaemonDisk, `(.*)/runc-process`),
	}
})

// volumePath matches a volume's mount point: under its pod, as a subPath, or where a driver stages it for all pods.
var volumePath = sync.OnceValue(func() *regexp.Regexp {
	const part = `[^\s"':]`
	return regexp.MustCompile(`(?P<root>/` + part + `*?)(?:` +
		`/pods/[^/ ]+/(?:volumes/(?P<plugin>[\w.~-]+)/[\w.-]+(?:/mount\b)?|volume-subpaths/[\w.-]+/[\w.-]+/\d+|volumeDevices/` + part + `+)` +
		`|/plugins/kubernetes\.io/(?:` + part + `+/globalmount|` + part + `+))`)
})

var podDirectory = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/pods/([0-9a-f-]{32,36})(?:/|$)`) })

// locate fills in what the path tells.
func (f *Failure) locate() {
	if f.Path == "" {
		f.Place = Nowhere
		return
	}
	if found := podDirectory().FindStringSubmatch(f.Path); found != nil {
		f.PodUID = found[1]
	}
	if found := volumePath().FindStringSubmatch(f.Path); found != nil {
		f.Root, f.Place = found[1], f.placeInVolume(found[0], found[2])
		return
	}
	for _, layout := range layouts() {
		if found := layout.paths.FindStringSubmatch(f.Path); found != nil {
			f.Root, f.Place = found[1], layout.place
			return
		}
	}
	f.Place = Elsewhere
}

func (f *Failure) placeInVolume(mountPoint, plugin string) Place {
	// The kubelet makes the mount point, and keeps its notes beside it, on its own filesystem.
	preparing := strings.HasPrefix(f.Call, "mkdir") && path.Clean(f.Path) == mountPoint || strings.HasSuffix(f.Path, "/vol_data.json")
	switch plugin = strings.TrimPrefix(plugin, "kubernetes.io~"); {
	case preparing && !f.Errno.deadMount():
		return DaemonDisk
	case plugin == "configmap":
		return ConfigMapVolume
	case plugin == "secret" || plugin == "projected":
		return SecretVolume
	default:
		return PodVolume
	}
}
