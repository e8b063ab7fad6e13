//go:build unix

package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// catchClosedPipe makes a write to a closed pipe fail instead of killing the
// process, which would leave an external solver running.
func catchClosedPipe() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
