//go:build !unix

package cli

// catchClosedPipe has nothing to do where there is no SIGPIPE.
func catchClosedPipe() {}
