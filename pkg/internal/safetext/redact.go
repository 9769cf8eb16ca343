package safetext

import (
	"regexp"
	"strings"
	"sync"

	"github.com/nodetriage/nodetriage/pkg/internal/literals"
)

const (
	hidden = "[redacted]"
	// secretName is how the name of a flag, field or variable that holds a secret ends.
	secretName = `(?:passw(?:or)?d|passphrase|pwd|[_.-]pass|secret|token|credentials?|signature|\bsig|(?:api|access|secret|private|account|auth)[_-]?key|key-data)`
	// value is a quoted string, at any depth of escaping, or a bare word.
	value = `(?:\\*"[^"]*"?|'[^']*'?|[^\s"',;&]+)`
)

type redaction struct {
	pattern *regexp.Regexp
	needs   []literals.Choice
	keep    string // what stays, with the secret's place marked
}

var redactions = sync.OnceValue(func() []redaction {
	rule := func(pattern, keep string) redaction {
		return redaction{regexp.MustCompile(pattern), literals.Required(pattern), keep}
	}
	return []redaction{
		// The kubelet dumps whole container specs. A value may hold any character,
		// so everything up to the last field that can follow it goes.
		rule(`(?s)\b((?:Command|Args|Env):\[).*(,?Resources:)`, "${1}"+hidden+"]${2}"),
		rule(`(?s)\b((?:Command|Args|Env):\[)(?:[^\[]|\[[^r]).*`, "${1}"+hidden),
		rule(`(?s)\b(EnvVar\{Name:[\w.-]+,? ?Value:|\{Name:[\w.-]+,? ?Value:).*`, "${1}"+hidden),
		rule(`(?is)("?env"?\s*[:=]\s*\[).*`, "${1}"+hidden),
		rule(`(?s)\b((?:cmd|[cC]ommand)=\[).*`, "${1}"+hidden),
		// A command that could not be run is named, but not its arguments. What a probe or a hook printed goes whole.
		rule(`((?:exec: |stat |executable file )\\*["`+"`"+`]?[^\s"`+"`"+`:]+ )[^"`+"`"+`:]+(\\*["`+"`"+`]|: no such)`, "${1}"+hidden+"${2}"),
		rule(`(?s)(\boutput="|\bcommand ').*`, "${1}"+hidden),
		rule(`(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----).*`, "${1}"+hidden),
		rule(`(\w://[^\s:/@]*:)[^\s/]*@`, "${1}"+hidden+"@"),
		rule(`(?i)\b((?:bearer|authorization:? ?\[?basic) )[\w.~+/=-]{6,}`, "${1}"+hidden),
		rule(`(?i)(`+secretName+`(?:=|\\*":\s?|: ))`+value, "${1}"+hidden),
		rule(`(?i)(--[\w-]*(?:password|secret|token) )[^\s-]\S*`, "${1}"+hidden),
		rule(`\b([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+=)`+value, "${1}"+hidden),
		// Tokens known by their shape: JWT, kubeadm's bootstrap, k3s's, AWS, GitHub.
		rule(`\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*|\bK10[0-9a-f]{20,}::\S+|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bgh[pousr]_\w{20,}`, hidden),
		rule(`(^|[\s="'])[a-z0-9]{6}\.[a-z0-9]{16}($|[\s"',])`, "${1}"+hidden+"${2}"),
	}
})

// Redact removes passwords, tokens, keys and containers' commands and environments from text.
func Redact(text string) string {
	lowered := literals.Lower(nil, []byte(text))
	folds := strings.ContainsAny(text, "\u017f\u212a") // (?i) takes these for "s" and "k", and literals do not
	for _, r := range redactions() {
		if folds || literals.AllIn(r.needs, lowered) {
			text = r.pattern.ReplaceAllString(text, r.keep)
			lowered = literals.Lower(lowered[:0], []byte(text))
		}
	}
	return text
}
