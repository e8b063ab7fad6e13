//go:build unix

package main

import (
	"syscall"
	"time"
)

// clock returns the CPU time that this process has used.
func clock() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
