package roster

import (
	"time"

	"github.com/nodetriage/nodetriage/pkg/internal/catalog/code"
)

const (
	killedExit     = 128 + 9
	terminatedExit = 128 + 15
)

// Ending is what ends a container's runs.
type Ending int

// The endings.
const (
	ByItself       Ending = iota // it exits, or nothing is known
	OwnFault                     // its own memory limit, or a program that cannot start
	FailedProbe                  // the kubelet kills it
	SandboxChanged               // the kubelet restarts it, because the pod's sandbox died
	Outsider                     // a SIGKILL that neither the kubelet nor the OOM killer sent
)

func (run *Run) hasOwnFault() bool {
	last := run.LastExit()
	return last != nil && (last.OOMKilled || last.StartError != "") || run.Said(code.WrongArchitecture) != nil || run.Said(code.WorkloadConfigError) != nil
}

// backOffFor is how long the kubelet has waited in all before that many restarts. It doubles from 10 s to 5 minutes.
func backOffFor(restarts int) time.Duration {
	const doublings = 5
	return 10*time.Second*(1<<min(restarts, doublings)-1) + 5*time.Minute*time.Duration(max(restarts-doublings, 0))
}
