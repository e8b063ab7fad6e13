package external

import (
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// dieWithParent covers the case that this process is killed and cannot clean up.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// killSession reaches the processes that were put in groups of their own, as
// minizinc and timeout do with what they run. One may fork before it is killed, so
// the search is repeated until it finds no new one.
func killSession(leader int) {
	killed := map[int]bool{}
	for before := -1; len(killed) > before; {
		before = len(killed)
		entries, _ := os.ReadDir("/proc") // without it, only the group can be reached
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
			if err != nil {
				continue
			}
			if session, err := unix.Getsid(pid); err == nil && session == leader && unix.Kill(pid, unix.SIGKILL) == nil {
				killed[pid] = true
			}
		}
	}
}
