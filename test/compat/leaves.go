package compat

import (
	"encoding/json"
	"fmt"
	"regexp"
)

// Leaves lists each value in a JSON document as "PATH = VALUE". The paths start with root.
func Leaves(root string, document []byte) (facts []string, err error) {
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				walk(path+"."+key, inner)
			}
		case []any:
			for i, inner := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), inner)
			}
		default:
			facts = append(facts, fmt.Sprintf("%s = %#v", path, value))
		}
	}
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		return nil, fmt.Errorf("read %.100q as JSON: %w", document, err)
	}
	walk(root, value)
	return facts, nil
}

var index = regexp.MustCompile(`\[\d+\]`)

// Unordered drops the positions in lists from a fact, so that it holds wherever an item is added.
func Unordered(fact string) string { return index.ReplaceAllString(fact, "[]") }
