package platform

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/nodetriage/nodetriage/pkg/internal/fix"
)

// Answer returns the command for a request in a fix's template, such as "restart runtime kubelet" or "log kubelet 50".
// A request names kubelet, runtime, kernel, or unit for the given one; that defaults to the kubelet's.
// It reports false if the text is no request.
func (p Platform) Answer(request, unit string) (fix.Steps, bool) {
	if p.node == nil {
		return "", false
	}
	verb, rest, _ := strings.Cut(request, " ")
	var services []Service
	excerpt, kernel := Excerpt{Piped: verb == "pipeLog"}, false
	for word := range strings.FieldsSeq(rest) {
		switch number, err := strconv.Atoi(strings.TrimSuffix(word, "min")); {
		case word == "kubelet":
			services = append(services, p.Kubelet())
		case word == "runtime":
			services = append(services, p.Runtime())
		case word == "unit":
			services = append(services, p.named(unit))
		case word == "kernel":
			kernel = true
		case err != nil:
			return "", false
		case strings.HasSuffix(word, "min"):
			excerpt.Span = word
		default:
			excerpt.Lines = number
		}
	}
	switch isLog := verb == "log" || verb == "pipeLog"; {
	case isLog && kernel:
		return p.KernelLog(excerpt), true
	case len(services) == 0:
		return "", false
	case isLog:
		return p.Log(excerpt, services...), true
	case verb == "restart":
		return p.Restart(services...), true
	case verb == "reload": // its unit has changed
		return p.restartAfter(services, "daemon-reload"), true
	case verb == "reset": // it may have hit its start limit
		return p.restartAfter(services, append([]string{"reset-failed"}, units(services)...)...), true
	case verb == "start":
		return p.Start(services...), true
	case verb == "status":
		return p.Status(services...), true
	default:
		return "", false
	}
}

// named returns the service whose unit a log line names, without ".service".
func (p Platform) named(unit string) Service {
	kubelets := strings.TrimSuffix(p.Kubelet().Unit, ".service")
	if unit = cmp.Or(unit, kubelets); unit == kubelets {
		return Service{"kubelet", unit}
	}
	return Service{unit, unit}
}
