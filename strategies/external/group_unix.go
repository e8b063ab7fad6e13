//go:build unix

package external

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd in a process group of its own. The end of its context
// kills the whole group, and so does release.
func startGroup(cmd *exec.Cmd) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	release = func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // it fails if none is left
	cmd.Cancel = func() error {
		release()
		return nil
	}
	return release, cmd.Start()
}
