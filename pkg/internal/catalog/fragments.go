package catalog

import (
	"bytes"
	_ "embed"
	"fmt"
	"strings"
)

//go:embed fragments.yaml
var fragmentsFile []byte

// fragments are the parts of expressions that built-in rules share, by name.
type fragments map[string]Pattern

func loadFragments() (f fragments, err error) {
	if err := Decode(fragmentsFile, &f); err != nil {
		return nil, fmt.Errorf("fragments.yaml: %w", err)
	}
	return f, nil
}

// expand replaces each (?&name) in a file's single-quoted expressions.
func (f fragments) expand(file []byte) ([]byte, error) {
	parts := bytes.Split(file, []byte("(?&"))
	expanded := append(make([]byte, 0, len(file)*5/4), parts[0]...)
	for _, part := range parts[1:] {
		name, rest, _ := bytes.Cut(part, []byte(")"))
		fragment, defined := f[string(name)]
		if !defined {
			return nil, fmt.Errorf("(?&%s) is not in fragments.yaml", name)
		}
		expanded = append(append(expanded, "(?:"+strings.ReplaceAll(fragment.Source, "'", "''")+")"...), rest...)
	}
	return expanded, nil
}
