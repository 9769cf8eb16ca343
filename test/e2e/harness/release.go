//go:build e2e && linux

package harness

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Chart is where CopyChartWithShell puts the packaged chart on the node.
const Chart = "/root/chart.tgz"

// CopyChartWithShell gives the node Helm, the chart and an image of the agent whose base is BusyBox, and returns the image's name.
// It installs nothing.
func (n *Node) CopyChartWithShell() (image string) {
	n.t.Helper()
	archive, err := buildAgent("--build-arg", "BASE=localhost/builder")
	n.must(err)
	_, err = n.run(bytes.NewReader(archive), "load")
	n.must(err)
	n.pull(agentImage)
	n.copyHelm()
	dir := n.t.TempDir()
	n.inRepo("helm", "package", "deploy/chart", "--version=1.0.0", "--destination="+dir)
	n.WriteFile(Chart, n.read(filepath.Join(dir, "nodetriage-1.0.0.tgz")))
	return agentImage
}

func (n *Node) copyHelm() {
	n.t.Helper()
	helm, err := exec.LookPath("helm")
	n.must(err)
	n.WriteFile("/usr/bin/helm", n.read(helm))
	n.Sh("chmod +x /usr/bin/helm")
}

// CopyRelease runs `make release` for this machine's platform, and copies all that it writes into a directory on the node.
// It also gives the node Helm, and the release's image as if that had been pulled.
func (n *Node) CopyRelease(version, onNode string) {
	n.t.Helper()
	const repository = "node.test/release"
	dir := n.t.TempDir()
	n.inRepo("make", "release", "DIST="+dir, "VERSION="+version, "PLATFORMS=linux/"+runtime.GOARCH, "REPOSITORY="+repository)
	files, err := os.ReadDir(dir)
	n.must(err)
	for _, file := range files {
		n.WriteFile(onNode+"/"+file.Name(), n.read(filepath.Join(dir, file.Name())))
	}
	n.copyHelm()
	n.Sh(`set -- ` + onNode + `/*_image.tar
		if [ -e /usr/bin/crio ]; then
			buildah tag "$(buildah pull -q "oci-archive:$1")" ` + repository + ":" + version + `
		else
			ctr -n k8s.io images import --base-name ` + repository + ` "$1"
		fi`)
}

func (n *Node) inRepo(program string, args ...string) {
	n.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = repo
	if out, err := cmd.CombinedOutput(); err != nil {
		n.t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
}
