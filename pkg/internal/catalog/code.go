package catalog

import (
	"fmt"

	"github.com/nodetriage/nodetriage/pkg/report"
)

// Code is one kind of fault.
type Code struct {
	Code     string          `yaml:"code"`
	Area     string          `yaml:"area"`
	Severity report.Severity `yaml:"severity"`
	// Drain says that moving pods off the node helps them.
	Drain       bool   `yaml:"drain"`
	Title       string `yaml:"title"`
	Explanation string `yaml:"explanation"`
	// Summary and Fix word a finding, unless its rule or wording has its own.
	Summary Template `yaml:"summary"`
	Fix     Template `yaml:"fix"`
	// Confirm is the one command that settles a suspicion.
	Confirm Template `yaml:"confirm"`
	Rules   []*Rule  `yaml:"rules"`
	// Runbook is the address of its page.
	Runbook string `yaml:"runbook"`

	// BuiltIn is false for a code from the configuration file, which cannot have the fields below.
	BuiltIn bool `yaml:"-"`
	// OnlyWhy marks a cause that `why` gives for one pod, and that is never a finding.
	OnlyWhy   bool       `yaml:"onlyWhy"`
	Wordings  []*Wording `yaml:"wordings"`
	Relations `yaml:",inline"`
}

// Is reports whether this is the built-in code of that name.
func (c *Code) Is(name string) bool { return c.BuiltIn && c.Code == name }

// Scope says whose fault the code's findings are.
func (c *Code) Scope() report.Scope {
	if c.Area == "workload" {
		return report.ScopeWorkload
	}
	return report.ScopeNode
}

// Traits says in a line how the code is classed.
func (c *Code) Traits() string {
	drain := "It never sets the Node's condition."
	if c.Drain {
		drain = "Draining helps: when confirmed and critical, it sets the Node's condition."
	}
	return fmt.Sprintf("Area %s, scope %s, usually %s. %s", c.Area, c.Scope(), c.Severity, drain)
}
