package external

import "syscall"

// dieWithParent covers the case that this process is killed and cannot clean up.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
