package catalog

import (
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Pattern is a regular expression. It is compiled at first use: on a sound node most never are.
type Pattern struct {
	Source string
	Line   int
	Regexp func() *regexp.Regexp
	// Parts are the expressions that it was written as a list of, any of which may match.
	Parts []string
}

func newPattern(source string, line int) Pattern {
	return Pattern{Source: source, Line: line, Regexp: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })}
}

// UnmarshalYAML reads an expression, or a list of them.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) (err error) {
	var source string
	var parts []string
	if node.Kind == yaml.SequenceNode {
		err = node.Decode(&parts)
		source = strings.Join(parts, "|")
	} else {
		err = node.Decode(&source)
	}
	*p = newPattern(source, node.Line)
	p.Parts = parts
	return err
}

// groups returns the names of its groups.
func (p *Pattern) groups() (names []string) {
	for _, opening := range []string{"(?P<", "(?<"} {
		for _, rest := range strings.Split(p.Source, opening)[1:] {
			name, _, _ := strings.Cut(rest, ">")
			names = append(names, name)
		}
	}
	return names
}
