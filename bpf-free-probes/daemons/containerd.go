package daemons

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/nodetriage/nodetriage/bpf-free-probes/host"
)

type containerdFile struct {
	Version int
	Root    string
	Imports []string
	Plugins map[string]struct {
		Containerd struct {
			DefaultRuntimeName string `toml:"default_runtime_name"`
			Runtimes           map[string]struct {
				Type    string `toml:"runtime_type"`
				Options struct {
					SystemdCgroup *bool
					BinaryName    string
				}
			}
		}
		CNI struct {
			BinDir  string   `toml:"bin_dir"`
			BinDirs []string `toml:"bin_dirs"`
			ConfDir string   `toml:"conf_dir"`
		}
	}
}

// readContainerd leaves the driver unknown if a file cannot be read.
func (r *Runtime) readContainerd(root *host.Root) {
	const maxFiles = 64 // imports may form a loop
	driver, name := Setting{Value: "cgroupfs"}, "runc"
	files, version := []string{r.ConfigFile}, 0
	for i := 0; i < min(len(files), maxFiles); i++ {
		var file containerdFile
		if !readTOML(r, root, files[i], &file) {
			return
		}
		r.RootDir, r.OffersDriver = cmp.Or(file.Root, r.RootDir), r.OffersDriver || file.Version >= 3
		if i == 0 {
			version = file.Version // an import that names none is read as the main file is
		}
		// A table that is not named for the file's version is silently ignored. No version means 1.
		table := [...]string{"cri", "cri", "io.containerd.grpc.v1.cri", "io.containerd.cri.v1.runtime"}[min(max(cmp.Or(file.Version, version), 0), 3)]
		settings := file.Plugins[table].Containerd
		name = cmp.Or(settings.DefaultRuntimeName, name)
		cni, chosen := file.Plugins[table].CNI, settings.Runtimes[name]
		r.PluginDir, r.NetworkDir = cmp.Or(append(cni.BinDirs, cni.BinDir, r.PluginDir)...), cmp.Or(cni.ConfDir, r.NetworkDir)
		if name == "runc" || strings.Contains(chosen.Type, ".runc.") {
			r.Program = cmp.Or(chosen.Options.BinaryName, r.Program, "runc")
		}
		line := driverLine(root, files[i], name)
		if systemd := settings.Runtimes[name].Options.SystemdCgroup; systemd == nil {
			r.IgnoredDriver = cmp.Or(line, r.IgnoredDriver)
		} else if driver = (Setting{Value: "cgroupfs", At: line}); *systemd {
			driver.Value = "systemd"
		}
		for _, pattern := range file.Imports {
			files = append(files, slices.DeleteFunc(root.Glob(importPath(files[i], pattern)), func(f string) bool { return slices.Contains(files, f) })...)
		}
	}
	r.CgroupDriver = driver
}

func importPath(importer, pattern string) string {
	if path.IsAbs(pattern) {
		return pattern
	}
	return path.Join(path.Dir(importer), pattern)
}

// driverLine finds SystemdCgroup in the named runtime's options.
func driverLine(root *host.Root, file, runtime string) host.Line {
	table := ""
	for _, line := range readLines(root, []string{file}) {
		if line.Text[0] == '[' {
			table = strings.NewReplacer(`"`, "", "'", "").Replace(line.Text)
		} else if strings.HasPrefix(line.Text, "SystemdCgroup") && strings.Contains(table, "."+runtime+".options") {
			return line
		}
	}
	return host.Line{}
}
