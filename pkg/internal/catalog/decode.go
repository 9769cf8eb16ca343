package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Decode reads one YAML document strictly. Its error is one line, and names the line at fault.
func Decode[T any](data []byte, into *T) error {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if err == nil {
		var extra yaml.Node
		if err = decoder.Decode(&extra); err == nil && extra.Content[0].Tag != "!!null" {
			return fmt.Errorf("line %d: a second YAML document; use one", extra.Line)
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return nil
	}
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = typeErr.Errors[0]
	}
	if !strings.HasPrefix(message, "line ") && strings.HasPrefix(message, "found ") {
		message = "line 1: " + message // the parser leaves out the first line's number
	}
	return errors.New(regexp.MustCompile(`field (\S+) not found in type .*`).ReplaceAllString(message, `unknown key "$1"`))
}
