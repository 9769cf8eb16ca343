package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/nodetriage/nodetriage/pkg/internal/config"
	"github.com/nodetriage/nodetriage/pkg/internal/exit"
	"github.com/nodetriage/nodetriage/pkg/report"
)

type result struct {
	status         int
	stdout, stderr string
}

var defaults = sync.OnceValues(func() (*config.Config, error) { return config.Load("") })

// load reads the built-in catalogue once for hundreds of runs.
func load(path string) (*config.Config, error) {
	if path == "" {
		return defaults()
	}
	return config.Load(path)
}

func run(t testing.TB, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	p := &program{version: "test", stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, load: load}
	status := p.run(t.Context(), args)
	return result{status, stdout.String(), stderr.String()}
}

func (r result) report(t testing.TB) (decoded report.Report) {
	t.Helper()
	if err := json.Unmarshal([]byte(r.stdout), &decoded); err != nil {
		t.Fatalf("no report: %v; status %d, stderr %q", err, r.status, r.stderr)
	}
	return decoded
}

func write(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const plegLine = "Mar 04 12:00:00 w1 kubelet[9]: E0304 12:00:00.000000       9 kubelet.go:1] \"Skipping pod synchronization\" err=\"PLEG is not healthy: pleg was last seen active 3m5s ago; threshold is 3m0s\"\n"

func TestBadUsageGetsOneLineAndStatus2(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		says string
		args []string
	}{
		{"unknown flag: --nope", []string{"agent", "--nope"}},
		{`unknown command "chek"`, []string{"chek"}},
		{"use text or json", []string{"check", "-o", "xml"}},
		{"cannot listen on nonsense", []string{"agent", "--listen", "nonsense", "--host-root", dir}},
		{"field tls not found", []string{"agent", "--web.config.file", write(t, dir, "web.yaml", "tls: {}"), "--host-root", dir}},
		{"absent.crt: no such file", []string{"agent", "--web.config.file", write(t, dir, "tls.yaml", "tls_server_config: {cert_file: absent.crt, key_file: absent.key}"), "--host-root", dir}},
		{"no such file", []string{"check", "--host-root", filepath.Join(dir, "absent")}},
		{"not a directory", []string{"check", "--host-root", write(t, dir, "file", "x")}},
		{`no code is named "Nope"`, []string{"codes", "Nope"}},
		{"absent.yaml: no such file", []string{"agent", "--config", filepath.Join(dir, "absent.yaml")}},
		{`line 1: unknown key "treshold"`, []string{"explain", "--config", write(t, dir, "bad.yaml", "treshold: 1\n")}},
		{"absent.log: no such file", []string{"explain", filepath.Join(dir, "absent.log")}},
		{"it is empty", []string{"explain", write(t, dir, "empty.log", "")}},
		{"it is empty", []string{"explain", write(t, dir, "blank.log", "\n \r\n")}},
		{"standard input: it is empty", []string{"explain"}},
		{"not text", []string{"explain", write(t, dir, "program", "\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x03\x00")}},
		{"unpack", []string{"explain", write(t, dir, "bad.gz", "\x1f\x8bnonsense!!")}},
		{"holds no text", []string{"explain", t.TempDir()}},
		{"format 2", []string{"explain", write(t, dir, "new.json", `{"nodetriageCapture": 2}`)}},
		{"cut short", []string{"explain", write(t, dir, "cut.json", `{"nodetriageCapture": 1, "rep`)}},
		{`\x1b[2J`, []string{"explain", filepath.Join(dir, "\x1b[2J")}},
	} {
		got := run(t, "", c.args...)
		if got.status != exit.Usage || strings.Count(got.stderr, "\n") != 1 || !strings.Contains(got.stderr, c.says) || got.stdout != "" {
			t.Errorf("%q: got %+v, want one line with %q", c.args, got, c.says)
		}
	}
}

func TestExitStatusFollowsTheVerdict(t *testing.T) {
	for text, want := range map[string]int{
		plegLine: exit.Fault,
		"web-0   0/1   CrashLoopBackOff   9   1h": exit.Sound,
		"nothing to see": exit.CannotTell,
	} {
		if got := run(t, text, "explain"); got.status != want || !strings.Contains(got.stdout, "Not checked") {
			t.Errorf("%q: got %+v, want status %d", text, got, want)
		}
	}
}

func TestFolderKeepsWhatItCanRead(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a/core", "\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00")
	write(t, dir, "b/kubelet.log", plegLine)
	got := run(t, "", "explain", "-o", "json", dir).report(t)
	if len(got.Findings) != 1 || !strings.HasSuffix(got.Blind()[0], "core") {
		t.Errorf("got %+v", got)
	}
}

func TestCopyOfANodeBringsItsOwnLogs(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "etc/hostname", "w1\n")
	write(t, dir, "var/log/messages", plegLine)
	got := run(t, "", "explain", "-o", "json", "--host-root", dir).report(t)
	if got.Node != "w1" || len(got.Findings) != 1 || got.Findings[0].Evidence[0].Source != "/var/log/messages:1" {
		t.Errorf("got %+v", got)
	}
}

func TestLogTextStaysText(t *testing.T) {
	line := "kernel: EXT4-fs (sda1): Remounting filesystem read-only \x1b]0;owned\x07\x9b2J\u202e password=hunter2\n" +
		"Warning  Failed  5s  kubelet  Failed to pull image \"a;$(reboot)\": not found\n"
	got := run(t, line, "explain")
	if strings.ContainsAny(got.stdout, "\x1b\x07\u009b\u202e") || strings.Contains(got.stdout, "hunter2") {
		t.Errorf("unsafe output: %q", got.stdout)
	}
	if !strings.Contains(got.stdout, "FilesystemReadOnly") || !strings.Contains(got.stdout, `crictl pull 'a;$(reboot)'`) {
		t.Errorf("got %s", got.stdout)
	}
}

func TestCaptureExplainsToTheSameReport(t *testing.T) {
	node := t.TempDir()
	write(t, node, "var/lib/kubelet/config.yaml", "resolvConf: /etc/resolv.conf\n")
	write(t, node, "etc/resolv.conf", "nameserver 127.0.0.1\n")
	taken := run(t, "", "capture", "--host-root", node)
	var file struct{ Report json.RawMessage }
	if err := json.Unmarshal([]byte(taken.stdout), &file); err != nil || taken.status != 0 {
		t.Fatalf("%v: %+v", err, taken)
	}
	for name, text := range map[string]string{"as written": taken.stdout, "from PowerShell": utf16LE(crlf(taken.stdout)), "compressed": gzipped(taken.stdout), "from an issue": "See:\n```json\n" + taken.stdout + "```\n"} {
		got := run(t, text, "explain", "-o", "json")
		if got.status != exit.Fault || strings.Join(strings.Fields(got.stdout), "") != strings.Join(strings.Fields(string(file.Report)), "") {
			t.Errorf("%s: got %+v\nwant %s", name, got, file.Report)
		}
	}
}

// Every release must open this file. Add others beside it; never change it.
func TestCaptureOfFormat1(t *testing.T) {
	got := run(t, "", "explain", "-o", "json", "testdata/capture-1.json").report(t)
	if len(got.Findings) != 1 || got.Findings[0].Code != "DNSLoop" || got.Findings[0].Since.IsZero() || len(got.Findings[0].Evidence) == 0 || got.Findings[0].Fix == "" {
		t.Errorf("got %+v", got)
	}
}

// The documented example is the one that is tested.
func TestOwnRuleFromTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	config := write(t, t.TempDir(), "config.yaml", "disabled: [PLEGUnhealthy]\nseverities: {SwitchLinkLost: warning}\n"+example)
	if got := run(t, "", "rules", "test", config); got.status != 0 || !strings.Contains(got.stdout, " 0 failed") {
		t.Errorf("rules test: %+v", got)
	}
	got := run(t, plegLine+"[ 5.000000] fcdrv host7: fabric login lost\n", "explain", "-o", "json", "--config", config).report(t)
	if len(got.Findings) != 1 || got.Findings[0].Subject != "host7" || got.Verdict != report.VerdictAtRisk {
		t.Errorf("got %+v", got)
	}
	broken := write(t, t.TempDir(), "config.yaml", strings.Replace(example, `login lost'`, `login complete'`, 1))
	if got := run(t, "", "rules", "test", broken); got.status != exit.Fault || strings.Count(got.stdout, "FAIL SwitchLinkLost") != 2 {
		t.Errorf("rules test of a wrong rule: %+v", got)
	}
}

func TestCodes(t *testing.T) {
	if got := run(t, "", "codes"); strings.Count(got.stdout, "\n") < 40 || !strings.Contains(got.stdout, "WorkloadOOMKilled") {
		t.Errorf("got %+v", got)
	}
	if got := run(t, "", "codes", "dnsloop"); !strings.Contains(got.stdout, "systemctl restart kubelet.service") || strings.Contains(got.stdout, "{{") {
		t.Errorf("got %+v", got)
	}
}

func TestTheDemoIsADiagnosis(t *testing.T) {
	got := run(t, "", "demo", "-o", "json")
	if r := got.report(t); got.status != exit.Sound || r.Verdict != report.VerdictNode || len(r.Findings) != 1 || r.Findings[0].Code != "DNSLoop" || len(r.Blind()) > 0 {
		t.Errorf("got %+v", got)
	}
	disabled := write(t, t.TempDir(), "config.yaml", "disabled: [DNSLoop]")
	if r := run(t, "", "demo", "-o", "json", "--config", disabled).report(t); r.Verdict == report.VerdictNode {
		t.Errorf("without the check it still says %+v", r)
	}
}

func TestCodesAreCompleted(t *testing.T) {
	if got := run(t, "", "__complete", "codes", "DNSLo"); got.stdout != "DNSLoop\tCoreDNS forwards queries to itself\n:4\n" {
		t.Errorf("got %+v", got)
	}
}
