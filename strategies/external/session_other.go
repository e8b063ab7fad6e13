//go:build unix && !linux

package external

import "syscall"

// dieWithParent does nothing, since only Linux offers it.
func dieWithParent(*syscall.SysProcAttr) {}

// killSession does nothing, since there is no common way to list a session.
func killSession(int) {}
