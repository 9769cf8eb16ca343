package compat

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestCodes(t *testing.T) {
	t.Parallel()
	var facts []string
	for _, entry := range decode[[]json.RawMessage](t, output(t, "nodetriage", "codes", "-o", "json")) {
		code := decode[struct{ Code, Area, Scope string }](t, entry)
		facts = append(facts, fmt.Sprintf("code %s, area %s, scope %s", code.Code, code.Area, code.Scope))
		for key, value := range decode[map[string]any](t, entry) {
			facts = append(facts, fmt.Sprintf("field %s %T", key, value))
		}
	}
	must(t, Check("*/codes.txt", facts))
}
