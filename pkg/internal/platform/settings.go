package platform

import (
	"fmt"
	"strings"

	"github.com/nodetriage/nodetriage/bpf-free-probes/daemons"
	"github.com/nodetriage/nodetriage/pkg/internal/fix"
)

const microk8sFlags = "/var/snap/microk8s/current/args/kubelet"

func (p Platform) rancherConfig() string {
	return "/etc/rancher/" + p.node.Distribution + "/config.yaml"
}

// settingsOutsideTheFile says where the kubelet's settings are made, on a distribution that generates
// its configuration file or has none. Elsewhere it returns "".
func (p Platform) settingsOutsideTheFile() string {
	switch distribution, hasFile := p.node.Distribution, p.node.Kubelet.ConfigFile != ""; {
	case (distribution == k3s || distribution == rke2) && !hasFile:
		return "the kubelet-arg flags of " + p.rancherConfig()
	case distribution == microk8s && !hasFile:
		return "the flags of " + microk8sFlags
	case distribution == bottlerocket:
		return "the node's settings.kubernetes"
	case distribution == k0s:
		return "the node's worker profile in k0s.yaml"
	case distribution == openShift:
		return "a KubeletConfig object for the node's pool"
	case distribution == talos:
		return "the machine configuration's machine.kubelet.extraConfig"
	default:
		return ""
	}
}

// KubeletSetting is a setting of the kubelet under its two names, and as it stands now.
type KubeletSetting struct {
	Field, FlagName string
	daemons.Setting
	// RancherKey is the key that k3s and RKE2 have for it, if they have one of their own.
	RancherKey string
	// Instead is what to change on a distribution that does not let this setting be changed.
	Instead string
}

// ResolvConf returns the setting that names the file which pods' resolv.conf is made from.
func (p Platform) ResolvConf() KubeletSetting {
	s := KubeletSetting{Field: "resolvConf", FlagName: "resolv-conf", RancherKey: "resolv-conf", Setting: p.node.Kubelet.ResolvConf}
	switch p.node.Distribution {
	case talos:
		s.Instead = "the nameservers in the machine configuration"
	case bottlerocket:
		s.Instead = "the node's settings.dns.name-servers"
	}
	return s
}

// SetKubelet changes a setting in the place that has the last word, and restarts the kubelet.
func (p Platform) SetKubelet(s KubeletSetting, value string) fix.Steps {
	kubelet, distribution, onCommandLine := &p.node.Kubelet, p.node.Distribution, s.Flag
	prose := fix.Prose(fmt.Sprintf("Set %s to %s in %s.", s.Field, value, p.Value("kubeletSettings")))
	var edit fix.Steps
	switch rancher := distribution == k3s || distribution == rke2; {
	case s.Instead != "":
		return fix.Prose("This distribution does not let " + s.Field + " be changed. Correct " + s.Instead + ".")
	case rancher && !onCommandLine && s.RancherKey != "":
		edit = fix.Append(p.rancherConfig(), "", s.RancherKey+": "+value)
	case rancher && !onCommandLine:
		edit = fix.Prose(fmt.Sprintf("Add %s=%s to kubelet-arg in %s.", s.FlagName, value, p.rancherConfig()))
	case distribution == microk8s && !onCommandLine:
		edit = fix.Append(microk8sFlags, "--"+s.FlagName+"="+value)
	case distribution == talos, distribution == bottlerocket: // they restart it themselves
		return prose
	case distribution == openShift:
		return fix.Join(prose, fix.Prose("That drains and reboots each node of the pool."))
	case distribution == k0s && !onCommandLine:
		edit = fix.Join(prose, fix.Prose("Do so on every controller and restart those, then:"))
	case s.At.File != "" && s.Value != "" && strings.HasSuffix(s.At.Text, s.Value):
		if edit = fix.Replace(s.At, s.Value, value); strings.Contains(s.At.File, "/systemd/") {
			edit = fix.Join(edit, fix.Command("systemctl", "daemon-reload"))
		}
	case s.At.File != "" && !onCommandLine: // it is empty or null
		edit = fix.Edit(s.At, `s|\(`+s.Field+`"\?\) *: *[^ ,}]*|\1: "`+value+`"|`)
	case onCommandLine || kubelet.ConfigFile == "" && kubelet.Configured:
		edit = fix.Prose("Start the kubelet with --" + s.FlagName + "=" + value + ".")
	case kubelet.Configured && (strings.HasSuffix(kubelet.ConfigFile, ".yaml") || strings.HasSuffix(kubelet.ConfigFile, ".yml")):
		edit = fix.Append(kubelet.ConfigFile, "", s.Field+": "+value)
	default:
		edit = prose
	}
	return fix.Join(edit, p.Restart(p.Kubelet()))
}

// SetSysctl sets a kernel parameter, now and after a reboot.
func (p Platform) SetSysctl(name string, value uint64) fix.Steps {
	if p.node.Distribution == talos {
		return fix.Prose(fmt.Sprintf("Set %s to %d in the machine configuration's machine.sysctls.", name, value))
	}
	setting := fmt.Sprintf("%s=%d", name, value)
	return fix.Join(fix.Command("sysctl", "-w", setting), fix.Append("/etc/sysctl.d/99-"+name+".conf", setting))
}

// SetFileLimit gives a service a limit of open files from its next start.
func (Platform) SetFileLimit(service Service, limit uint64) fix.Steps {
	dir := "/etc/systemd/system/" + service.Unit + ".d"
	return fix.Join(fix.Command("mkdir", "-p", dir), fix.Append(dir+"/zz-nofile.conf", "[Service]", fmt.Sprint("LimitNOFILE=", limit)),
		fix.Command("systemctl", "daemon-reload"))
}
