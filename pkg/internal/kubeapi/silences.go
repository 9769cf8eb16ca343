package kubeapi

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/nodetriage/nodetriage/pkg/internal/safetext"
)

// SilencePrefix and a code make the key of a silence. The admission policy keeps agents from writing it.
const SilencePrefix = "silence.nodetriage.io/"

// MaxReason bounds a silence's reason, in bytes.
const MaxReason = 200

// Silence holds back a code's alert and conditions on one Node.
type Silence struct {
	Code string `json:"code"`
	// Until is zero if the annotation does not start with a time. Such a silence holds back nothing.
	Until  time.Time `json:"until"`
	Reason string    `json:"reason,omitempty"`
}

// Annotation returns the annotation's value.
func (s Silence) Annotation() string {
	return strings.TrimSpace(s.Until.UTC().Format(time.RFC3339) + " " + s.Reason)
}

// HoldsAt reports whether it has yet to expire.
func (s Silence) HoldsAt(now time.Time) bool { return now.Before(s.Until) }

// Silences returns those of a Node in the order of their codes, also the expired ones. Their text is safe to print.
func Silences(node *corev1.Node) (all []Silence) {
	for key, value := range node.Annotations {
		if code, found := strings.CutPrefix(key, SilencePrefix); found {
			end, reason, _ := strings.Cut(strings.TrimSpace(value), " ")
			until, _ := time.Parse(time.RFC3339, end)
			all = append(all, Silence{safetext.Line(code), until.UTC(), safetext.Cut(safetext.Line(strings.TrimSpace(reason)), MaxReason)})
		}
	}
	slices.SortFunc(all, func(a, b Silence) int { return cmp.Compare(a.Code, b.Code) })
	return all
}
