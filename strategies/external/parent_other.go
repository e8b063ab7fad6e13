//go:build unix && !linux

package external

import "syscall"

// dieWithParent does nothing, since only Linux offers it.
func dieWithParent(*syscall.SysProcAttr) {}
