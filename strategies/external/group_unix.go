//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd in a session and a process group of its own. The end of
// its context kills them, and so does release.
func startGroup(cmd *exec.Cmd) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	dieWithParent(cmd.SysProcAttr)
	release = func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it fails if none is left
		killSession(cmd.Process.Pid)
	}
	cmd.Cancel = func() error {
		release()
		return nil
	}
	return release, cmd.Start()
}
