// Package literals finds the plain text that a regular expression needs, so that most lines are spared the expression.
package literals

import (
	"bytes"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxChoices bounds the strings that a run of small alternations is multiplied out to.
const maxChoices = 16

// Choice is a set of lower-case strings, one of which a matching line must contain.
type Choice []string

// Shortest is the length of its shortest string.
func (c Choice) Shortest() int {
	return len(slices.MinFunc(c, func(a, b string) int { return len(a) - len(b) }))
}

// In reports whether text, which Lower has made, contains one of its strings.
func (c Choice) In(lowered []byte) bool {
	return slices.ContainsFunc(c, func(literal string) bool { return bytes.Contains(lowered, []byte(literal)) })
}

// AllIn reports whether text, which Lower has made, contains a string of each choice.
func AllIn(choices []Choice, lowered []byte) bool {
	return !slices.ContainsFunc(choices, func(c Choice) bool { return !c.In(lowered) })
}

// Required returns what a line must contain to match the expression, most telling first.
func Required(expression string) []Choice {
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil
	}
	return ranked(required(parsed))
}

// ranked reduces literals to what survives in a raw line, where a quote may be escaped.
func ranked(choices []Choice) []Choice {
	var out []Choice
	for _, c := range choices {
		var plain Choice
		for _, literal := range c {
			pieces := strings.FieldsFunc(literal, func(r rune) bool { return r == '"' || r == '\\' || r >= utf8.RuneSelf })
			longest := slices.MaxFunc(append(pieces, ""), func(a, b string) int { return len(a) - len(b) })
			plain = append(plain, strings.TrimSpace(longest))
		}
		slices.Sort(plain)
		if plain = slices.Compact(plain); plain.Shortest() > 0 {
			out = append(out, plain)
		}
	}
	slices.SortStableFunc(out, func(a, b Choice) int { return b.Shortest() - a.Shortest() })
	return out
}

func required(re *syntax.Regexp) []Choice {
	if all := exact(re); all != nil {
		return []Choice{all}
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return required(re.Sub[0])
	case syntax.OpAlternate:
		return eitherOf(re.Sub, Choice{""})
	case syntax.OpConcat:
		return inSequence(re.Sub, Choice{""})
	default:
		return nil
	}
}

// eitherOf takes the best literal of each branch. The parser moves the start that
// branches share in front of them; lead puts it back.
func eitherOf(branches []*syntax.Regexp, lead Choice) []Choice {
	var union Choice
	for _, branch := range branches {
		best := ranked(inSequence([]*syntax.Regexp{branch}, lead))
		if len(best) == 0 {
			return nil
		}
		union = append(union, best[0]...)
	}
	return []Choice{union}
}

func inSequence(parts []*syntax.Regexp, run Choice) []Choice {
	var out []Choice
	for len(parts) > 0 {
		part, all := parts[0], exact(parts[0])
		parts = parts[1:]
		switch {
		case all != nil && len(run)*len(all) <= maxChoices:
			run = product(run, all)
		case part.Op == syntax.OpConcat || part.Op == syntax.OpCapture:
			parts = slices.Concat(part.Sub, parts)
		case all != nil:
			out, run = append(out, run), all
		case part.Op == syntax.OpAlternate:
			out, run = append(append(out, run), eitherOf(part.Sub, run)...), Choice{""}
		default:
			out, run = append(append(out, run), required(part)...), Choice{""}
		}
	}
	return append(out, run)
}

// exact returns every string that the expression matches, or nil if they are many.
func exact(re *syntax.Regexp) Choice {
	var all Choice
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary:
		return Choice{""}
	case syntax.OpLiteral:
		return Choice{string(Lower(nil, []byte(string(re.Rune))))}
	case syntax.OpCapture:
		return exact(re.Sub[0])
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune) && len(all) <= maxChoices; i += 2 {
			for r := re.Rune[i]; r <= re.Rune[i+1] && len(all) <= maxChoices; r++ {
				all = append(all, string(Lower(nil, []byte(string(r)))))
			}
		}
		if len(all) > 4 {
			return nil
		}
	case syntax.OpQuest, syntax.OpAlternate:
		if re.Op == syntax.OpQuest {
			all = Choice{""}
		}
		for _, sub := range re.Sub {
			branch := exact(sub)
			if branch == nil {
				return nil
			}
			all = append(all, branch...)
		}
	case syntax.OpConcat:
		all = Choice{""}
		for _, sub := range re.Sub {
			if all = product(all, exact(sub)); all == nil || len(all) > maxChoices {
				return nil
			}
		}
	default:
		return nil
	}
	slices.Sort(all)
	if all = slices.Compact(all); len(all) > maxChoices {
		return nil
	}
	return all
}

func product(heads, tails Choice) Choice {
	var out Choice
	for _, head := range heads {
		for _, tail := range tails {
			out = append(out, head+tail)
		}
	}
	return out
}

// Lower appends text with its ASCII letters in lower case, so that offsets stay the same.
func Lower(out, text []byte) []byte {
	start := len(out)
	out = append(out, text...)
	for i, c := range text {
		if c-'A' <= 'Z'-'A' {
			out[start+i] = c + 'a' - 'A'
		}
	}
	return out
}
