package logs

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"github.com/nodetriage/nodetriage/pkg/internal/literals"
)

// A literal of minLiteral bytes holds `stride` overlapping grams. With all of them
// indexed, looking at every stride-th position of a line cannot miss it. That is
// several times cheaper than an automaton that visits each byte, and far smaller.
const (
	gram       = 6
	stride     = 3
	minLiteral = gram + stride - 1
	hashBits   = 18
	chainBits  = 13
)

// prefilter finds the rules that a line may match, at a cost that does not grow with their number.
type prefilter struct {
	seen [1 << hashBits / 64]uint64
	// places are chained by the end of their gram's hash, from the one that latest gives. Index 0 ends a chain.
	places []place
	latest [1 << chainBits]int32
	// always are the rules without a long enough literal.
	always []int
}

// place is where a gram stands in one of a rule's literals.
type place struct {
	literal                string
	hash                   uint32
	offset, rule, previous int32
}

// hashOf takes a gram from the low bytes of a word. It makes letters lower case, and a few other bytes alike: a hit is only a hint.
func hashOf(word uint64) uint32 {
	return uint32((word | 0x202020202020) << 16 * 0x9e3779b97f4a7c15 >> (64 - hashBits))
}

func hashAt(text []byte, at int) uint32 {
	return hashOf(uint64(binary.LittleEndian.Uint32(text[at:])) | uint64(binary.LittleEndian.Uint16(text[at+4:]))<<32)
}

func (p *prefilter) chain(hash uint32) *int32 { return &p.latest[hash%(1<<chainBits)] }

func (p *prefilter) hasSeen(hash uint32) bool {
	return p.seen[hash/64%uint32(len(p.seen))]&(1<<(hash%64)) != 0
}

// add indexes the most telling literals of one of a rule's patterns.
func (p *prefilter) add(rule int, needs []literals.Choice) {
	if len(needs) == 0 || needs[0].Shortest() < minLiteral {
		p.always = append(p.always, rule)
		return
	}
	if p.places == nil {
		p.places = []place{{}}
	}
	for _, literal := range needs[0] {
		text := []byte(literal)
		start := p.rarest(text)
		for offset := start; offset < start+stride; offset++ {
			hash := hashAt(text, offset)
			p.seen[hash/64] |= 1 << (hash % 64)
			p.places = append(p.places, place{literal, hash, int32(offset), int32(rule), *p.chain(hash)})
			*p.chain(hash) = int32(len(p.places) - 1)
		}
	}
}

// rarest picks the part of a literal to index: one that others have not used, so that no
// list grows long, and that spans words, since any one word is in many lines.
func (p *prefilter) rarest(literal []byte) int {
	best, lowest := 0, math.MaxInt
	for start := 0; start+minLiteral <= len(literal) && lowest > 0; start++ {
		cost := 0
		if !bytes.ContainsAny(literal[start+stride:start+gram-1], " :/.") {
			cost = stride
		}
		for offset := start; offset < start+stride; offset++ {
			hash := hashAt(literal, offset)
			for i := *p.chain(hash); i > 0; i = p.places[i].previous {
				if p.places[i].hash == hash {
					cost++
				}
			}
		}
		if cost < lowest {
			best, lowest = start, cost
		}
	}
	return best
}

// candidates appends, in order, each rule one of whose literals is in text.
func (p *prefilter) candidates(rules []int, text []byte) []int {
	rules = append(rules, p.always...)
	for at := p.nextHit(text, 0); at >= 0; at = p.nextHit(text, at+stride) {
		hash := hashAt(text, at)
		for i := *p.chain(hash); i > 0; i = p.places[i].previous {
			place := &p.places[i]
			if start := at - int(place.offset); place.hash == hash && start >= 0 && hasPrefixFold(text[start:], place.literal) {
				rules = append(rules, int(place.rule))
			}
		}
	}
	if len(rules) > 1 {
		slices.Sort(rules)
		rules = slices.Compact(rules)
	}
	return rules
}

// nextHit returns the next position whose gram may be indexed, or -1. Every line spends most of its time here, so it is a loop apart.
func (p *prefilter) nextHit(text []byte, at int) int {
	for ; at <= len(text)-8; at += stride {
		if p.hasSeen(hashOf(binary.LittleEndian.Uint64(text[at : at+8]))) {
			return at
		}
	}
	if at+gram <= len(text) && p.hasSeen(hashAt(text, at)) {
		return at
	}
	return -1
}

func hasPrefixFold(text []byte, lowered string) bool {
	if len(text) < len(lowered) {
		return false
	}
	// Literals that share a gram mostly differ at one of their ends.
	if last := len(lowered) - 1; lowerByte(text[last]) != lowered[last] {
		return false
	}
	i := 0
	for i+8 <= len(lowered) && string(text[i:i+8]) == lowered[i:i+8] {
		i += 8
	}
	for ; i < len(lowered); i++ {
		if text[i] != lowered[i] && lowerByte(text[i]) != lowered[i] {
			return false
		}
	}
	return true
}

func lowerByte(c byte) byte {
	if c-'A' <= 'Z'-'A' {
		return c + 'a' - 'A'
	}
	return c
}

// gramSet has a bit for each three bytes in a row of one line. Most literals that the line lacks are known by that, without a search.
type gramSet [128]uint64

func gramBit(a, b, c byte) (word uint32, bit uint64) {
	hash := (uint32(a) | uint32(b)<<8 | uint32(c)<<16) * 0x9e3779b1 >> 19
	return hash / 64, 1 << (hash % 64)
}

func (g *gramSet) fill(line []byte) {
	clear(g[:])
	for i := 2; i < len(line); i++ {
		word, bit := gramBit(line[i-2], line[i-1], line[i])
		g[word] |= bit
	}
}

func (g *gramSet) mayHold(literal string) bool {
	for i := 2; i < len(literal); i += 3 {
		if word, bit := gramBit(literal[i-2], literal[i-1], literal[i]); g[word]&bit == 0 {
			return false
		}
	}
	return true
}
