package logs

import (
	"bytes"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
)

// Spill finds the lines that a pod has put into the kubelet's log. The kubelet prints a failed volume operation without quoting,
// so a line break in a volume's path starts what looks like a line of its own. It is not safe for concurrent use.
type Spill struct {
	// header is that of the latest such error. Its further lines may arrive until then.
	header []byte
	until  time.Time
}

// spillLasts is far longer than one message takes to reach the journal, unless its lines go on without a pause of spillPause.
const spillLasts, spillPause = 2 * time.Second, 20 * time.Millisecond

// Mark makes a Fragment of a line that comes right after such an error with a header that is not the kubelet's own.
// A pod writes its text in advance, and so cannot know the kubelet's process id together with the second.
func (s *Spill) Mark(record *Record) {
	if record.Origin&catalog.Kubelet == 0 {
		return
	}
	if record.Time.Before(s.until) && !s.isKubelets(record.Text) {
		// What mount itself printed has no header, and the rules for it ask the host.
		record.Fragment = record.Fragment || !bytes.HasPrefix(record.Text, []byte("Output: "))
		if next := record.Time.Add(spillPause); next.After(s.until) {
			s.until = next
		}
		return
	}
	if head := record.Text[:min(len(record.Text), 200)]; IsKlog(head) && !record.Fragment && bytes.Contains(head, []byte("Operation for ")) {
		s.header, s.until = append(s.header[:0], head[:min(len(head), klogOpening)]...), record.Time.Add(spillLasts)
	}
}

// klogOpening is the length of "E0102 15:04:05.000000    1234", which ends with the process id.
// klogSecond is that of "E0102 15:04:05".
const klogOpening, klogSecond = klogStamp + 8, klogStamp - 7

func (s *Spill) isKubelets(line []byte) bool {
	const clock = "0102 15:04:05.000000"
	if !IsKlog(line) || len(line) < klogOpening || len(s.header) < klogOpening || !bytes.Equal(line[klogStamp:klogOpening], s.header[klogStamp:]) {
		return false
	}
	// In a storm, this spares most lines the parsing.
	if second := line[1:klogSecond]; bytes.Equal(second, s.header[1:klogSecond]) {
		return true
	}
	ours, err := time.Parse(clock, string(s.header[1:klogStamp]))
	theirs, theirErr := time.Parse(clock, string(line[1:klogStamp]))
	return err == nil && theirErr == nil && theirs.Sub(ours).Abs() < 2*spillLasts
}
