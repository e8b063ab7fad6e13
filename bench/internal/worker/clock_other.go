//go:build !unix

package main

import "time"

var started = time.Now()

// clock returns wall time, since the CPU clock of Windows ticks too slowly.
func clock() time.Duration { return time.Since(started) }
