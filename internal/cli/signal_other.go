//go:build !unix

package cli

import (
	"os"
	"syscall"
)

// endingSignals returns the signals that end a run in good order.
func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }
