package external

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// startGroup starts cmd in a job object of its own. The end of its context kills
// the whole job, and so does release.
func startGroup(cmd *exec.Cmd) (release func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	release = func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	}
	cmd.Cancel = func() error {
		_ = windows.TerminateJobObject(job, 1)
		return cmd.Process.Kill()
	}
	if err := cmd.Start(); err != nil {
		release()
		return nil, err
	}
	// Joining fails if the process has already exited, which leaves nothing to kill.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return release, nil
}
