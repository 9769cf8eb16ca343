package logs

import "hash/maphash"

const (
	// idLength is that of the shortest id: a static pod's UID.
	idLength = 32
	// maxAnswers bounds the memo. When it is full, it starts afresh.
	maxAnswers = 2048
)

// idBytes gives each byte that an id may have as it is in a shape. Comparisons would be mispredicted at every other digit.
var idBytes = func() (table [256]byte) {
	for _, digit := range "0123456789abcdef" {
		table[digit] = '0'
	}
	table['-'] = '-'
	return table
}()

// memo remembers what expressions made of recent messages. A failing daemon repeats a few of
// them, changing only pod UIDs and container ids, and a regular expression costs a hundred times a hash.
type memo struct {
	seed    maphash.Seed
	masked  []byte
	answers map[question][]int
	// filtered holds, at the place of its hash, the rules that a shape may match.
	filtered [512]struct {
		shape
		rules []int
	}
}

// shape identifies a message but for the digits of its ids. The offsets of a match hold for all messages of a shape.
type shape struct {
	hash   uint64
	length int
}

type question struct {
	shape
	rule int32
	kind questionKind
}

type questionKind int32

const (
	whereMatches questionKind = iota
	whetherOwn
	whichPod
)

func newMemo() memo { return memo{seed: maphash.MakeSeed(), answers: map[question][]int{}} }

func (m *memo) shapeOf(text []byte) shape {
	m.masked = append(m.masked[:0], text...)
	inID := func(at int) bool { return idBytes[text[at]] != 0 }
	// No id can lie between two probes.
	for probe := idLength - 1; probe < len(text); probe += idLength {
		start, end := probe, probe
		for end < len(text) && inID(end) {
			end++
		}
		for start > 0 && end > probe && inID(start-1) {
			start--
		}
		if end-start >= idLength {
			masked := m.masked[start:end]
			for at, c := range masked {
				masked[at] = idBytes[c]
			}
		}
		probe = end
	}
	return shape{maphash.Bytes(m.seed, m.masked), len(text)}
}

// candidates returns what the filter makes of a message of that shape. The result must not be changed.
func (m *memo) candidates(s shape, filter *prefilter, text []byte) []int {
	slot := &m.filtered[s.hash%uint64(len(m.filtered))]
	if slot.shape != s {
		slot.shape, slot.rules = s, filter.candidates(slot.rules[:0], text)
	}
	return slot.rules
}

// recall returns the offsets that answer a question, working them out the first time. They must not be changed.
func (m *memo) recall(q question, work func() []int) []int {
	answer, known := m.answers[q]
	if !known {
		if len(m.answers) == maxAnswers {
			clear(m.answers)
		}
		answer = work()
		m.answers[q] = answer
	}
	return answer
}
