package logs

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
)

// recorded returns the lines of a kubelet on the test node, healthy and failing.
func recorded(t testing.TB) [][]byte {
	t.Helper()
	data, err := os.ReadFile("../../../test/bench/testdata/kubelet-messages.txt")
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Split(bytes.TrimSpace(data), []byte("\n"))
}

// BenchmarkMatch shows that further rules add nothing to the cost of a line.
func BenchmarkMatch(b *testing.B) {
	lines := recorded(b)
	for _, extra := range []int{0, 2000} {
		b.Run(fmt.Sprintf("extra-rules=%d", extra), func(b *testing.B) {
			codes, _ := builtIn(b)
			for i := range extra {
				var code *catalog.UserCode
				text := fmt.Sprintf("{code: X%d, area: custom, severity: warning, summary: s, fix: f, rules: [{from: kubelet, examples: [x], match: 'unit %x gave way'}]}", i, i*2654435761)
				if err := catalog.Decode([]byte(text), &code); err != nil {
					b.Fatal(err)
				}
				if err := codes.Add(code); err != nil {
					b.Fatal(err)
				}
			}
			tally, now := NewLive(codes, time.Hour), time.Unix(1e9, 0)
			for i := 0; b.Loop(); i++ {
				now = now.Add(1200 * time.Microsecond)
				tally.Add(&Record{Time: now, Origin: catalog.Kubelet, Text: lines[i%len(lines)]})
			}
		})
	}
}

// BenchmarkStart is what every run pays before its first line.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		codes, _ := builtIn(b)
		NewLive(codes, time.Hour)
	}
}
