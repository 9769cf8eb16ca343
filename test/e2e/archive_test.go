//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"path"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/nodetriage/nodetriage/pkg/report"
	"github.com/nodetriage/nodetriage/test/e2e/harness"
)

// unpacked is where unpackedArchive leaves the release's programs.
const unpacked = "/opt/nodetriage"

// releasedChart is where it leaves the chart.
const version, releasedChart = "v0.0.0-e2e", "/root/dist/nodetriage-0.0.0-e2e.tgz"

// unpackedArchive uses a release on a node that has neither the checkout nor Go.
func unpackedArchive(n *harness.Node) {
	n.CopyRelease(version, "/root/dist")
	files := n.Sh(`
		cd /root/dist
		sha256sum --quiet --strict -c nodetriage_` + version + `_checksums.txt
		test $(wc -l <nodetriage_` + version + `_checksums.txt) = 6 # the archive, its SBOM, the image, the chart and two manifests
		mkdir ` + unpacked + `
		tar -xzf nodetriage_` + version + `_linux_*.tar.gz --strip-components=1 -C ` + unpacked + `
		ls ` + unpacked + " | xargs")
	if files != "LICENSE README.md kubectl-nodetriage kubectl_complete-nodetriage nodetriage" {
		n.Fatalf("the archive holds %s", files)
	}
	for _, program := range []string{"nodetriage", "kubectl-nodetriage"} {
		// Only a static program runs in a root that has no libraries.
		if out := n.Sh("chroot " + unpacked + " /" + program + " --version"); !strings.HasSuffix(out, " "+version) {
			n.Fatalf("%s --version prints %q", program, out)
		}
	}

	n.Sh("grep -q '\"name\": *\"k8s.io/client-go\"' /root/dist/*.spdx.json")
	krewManifestFits(n)
	if offered := n.Sh("PATH=$PATH:" + unpacked + " kubectl __complete nodetriage history w"); !strings.HasPrefix(offered, harness.Name+"\n") {
		n.Fatalf("kubectl completes to %q", offered)
	}

	var checked, explained report.Report
	n.Check("check prints JSON", json.Unmarshal([]byte(n.Sh(unpacked+"/nodetriage check -o json")), &checked))
	if checked.Node != harness.Name || checked.Verdict != report.VerdictHealthy {
		n.Fatalf("want this node healthy, got %+v", checked)
	}
	n.WriteFile("/root/coredns.log", `[FATAL] plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone ".", `+
		`see https://coredns.io/plugins/loop#troubleshooting. Query: "HINFO 4547991504243258144.3688648895315093531."`+"\n")
	out := n.Sh(unpacked + "/nodetriage explain -o json /root/coredns.log && exit 9; test $? = 1")
	n.Check("explain prints JSON", json.Unmarshal([]byte(out), &explained))
	if len(explained.Findings) != 1 || explained.Findings[0].Code != "DNSLoop" {
		n.Fatalf("want DNSLoop, got %s", out)
	}
}

// krewManifestFits does what krew would with the manifest, short of the download.
func krewManifestFits(n *harness.Node) {
	var manifest struct {
		Spec struct {
			Version   string
			Platforms [1]struct {
				URI, SHA256, Bin string
				Files            []struct{ From string }
			}
		}
	}
	n.Check("the krew manifest parses", yaml.Unmarshal([]byte(n.Sh("cat /root/dist/*_krew.yaml")), &manifest))
	platform := manifest.Spec.Platforms[0]
	archive := "/root/dist/" + path.Base(platform.URI)
	if manifest.Spec.Version != version || n.Sh("sha256sum "+archive) != platform.SHA256+"  "+archive || path.Base(platform.Files[0].From) != platform.Bin {
		n.Fatalf("the krew manifest is %+v", manifest)
	}
	for _, file := range platform.Files {
		n.Sh("tar -tzf " + archive + " " + file.From)
	}
}
