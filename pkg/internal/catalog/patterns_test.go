package catalog_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog"
)

// writtenRule is a rule as it stands in its file, before fragments are put in.
type writtenRule struct {
	ID                   string
	Match, Unless, After catalog.Pattern
	Patterns             []writtenRule
}

// branches counts the alternatives at the top of an expression.
func branches(source string) int {
	inner := regexp.MustCompile(`\\.|\[[^\[\]]*\]|\([^()\[\\]*\)`)
	for inner.MatchString(source) {
		source = inner.ReplaceAllString(source, "")
	}
	return strings.Count(source, "|") + 1
}

// An alternative inside a pattern would have no example of its own, and could go stale unnoticed.
func TestPatternsAreShortAndSingle(t *testing.T) {
	const longest = 250
	var check func(name string, rule writtenRule)
	check = func(name string, rule writtenRule) {
		name += "/" + rule.ID
		if branches(rule.Match.Source) > 1 {
			t.Errorf("%s has several alternatives; list them under patterns", name)
		}
		for _, pattern := range []catalog.Pattern{rule.Match, rule.Unless, rule.After} {
			if pattern.Parts == nil {
				pattern.Parts = []string{pattern.Source}
			}
			for _, part := range pattern.Parts {
				if len(part) > longest {
					t.Errorf("%s has an expression of %d characters", name, len(part))
				}
			}
		}
		for _, pattern := range rule.Patterns {
			check(name, pattern)
		}
	}
	files, _ := filepath.Glob("codes/*.yaml")
	if len(files) == 0 || branches(`a(?:b|[|(])\||c`) != 2 {
		t.Fatal("nothing would be checked")
	}
	for _, file := range files {
		var codes []struct {
			Code  string
			Rules []writtenRule
		}
		data, err := os.ReadFile(file)
		if err := errors.Join(err, yaml.Unmarshal(data, &codes)); err != nil {
			t.Fatal(err)
		}
		for _, code := range codes {
			for _, rule := range code.Rules {
				check(code.Code, rule)
			}
		}
	}
}

// Load leaves this out, to start sooner.
func TestExpressionsCompile(t *testing.T) {
	codes, err := catalog.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range codes.Codes {
		for _, rule := range code.Rules {
			for _, pattern := range []catalog.Pattern{rule.Match, rule.Unless, rule.After} {
				if _, err := regexp.Compile(pattern.Source); err != nil {
					t.Errorf("%s: %v", rule.Name(), err)
				}
			}
		}
	}
}
