//go:build !unix && !windows

package external

import "os/exec"

// startGroup starts cmd, on a platform that has no groups of processes.
func startGroup(cmd *exec.Cmd) (release func(), err error) { return func() {}, cmd.Start() }
