package daemons

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
)

// Files returns the programs and the configuration files that the kubelet and the runtime take up when they start.
// A name may have wildcards in its last element, may be repeated, and need not exist.
func (f *Facts) Files(root *host.Root) (kubelet, runtime []string) {
	l, all := standard(), layouts()
	if at := slices.IndexFunc(all, func(l layout) bool { return l.name == f.Distribution }); at >= 0 {
		l = all[at]
	}
	kubelet, args := f.Kubelet.files(root)
	kubelet = slices.Concat(kubelet, l.flagFiles, []string{f.Kubelet.ConfigFile, f.Kubelet.Kubeconfig})
	if dir, _ := flagValue(args, "--config-dir"); cmp.Or(dir, l.kubeletConfigDir) != "" {
		kubelet = append(kubelet, path.Join(cmp.Or(dir, l.kubeletConfigDir), "*.conf"))
	}
	if len(l.runtimeUnits) > 0 && l.dataDir != "" {
		kubelet = append(kubelet, "/etc/rancher/"+l.name+"/*.yaml", "/etc/rancher/"+l.name+"/config.yaml.d/*")
	}

	runtime, _ = f.Runtime.files(root)
	runtime = append(runtime, f.Runtime.ConfigFile)
	switch f.Runtime.Name {
	case "containerd":
		var file containerdFile
		readTOML(new(Runtime), root, f.Runtime.ConfigFile, &file) // one that is broken imports nothing
		for _, pattern := range file.Imports {
			runtime = append(runtime, importPath(f.Runtime.ConfigFile, pattern))
		}
		for _, registry := range root.Glob(path.Dir(f.Runtime.ConfigFile) + "/certs.d/*") {
			runtime = append(runtime, registry+"/hosts.toml")
		}
	case "crio":
		runtime = append(runtime, "/etc/crio/crio.conf.d/*", "/etc/containers/*.conf", "/etc/containers/policy.json", "/etc/containers/registries.conf.d/*.conf")
	}
	relative := func(name string) bool { return !path.IsAbs(name) }
	return slices.DeleteFunc(kubelet, relative), slices.DeleteFunc(runtime, relative)
}

// files returns a daemon's program and its unit's files, and its arguments.
func (d *Daemon) files(root *host.Root) (files, args []string) {
	started := readLaunch(root, d.Unit.Name)
	files, args = started.files, started.args
	if len(args) > 0 {
		files = append(files, args[0], "/etc/systemd/system/"+d.Unit.Name+".d/*.conf")
	}
	if program, err := root.Readlink(host.ProcPath(d.PID, "exe")); err == nil {
		files = append(files, strings.TrimSuffix(program, " (deleted)"))
	}
	if cmdline, err := root.ReadFile(host.ProcPath(d.PID, "cmdline")); err == nil {
		args = strings.Split(string(cmdline), "\x00")
	}
	return files, args
}
