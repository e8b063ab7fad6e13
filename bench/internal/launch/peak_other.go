//go:build !unix

package main

import "os"

// peak returns 0, which reports show as not measured.
func peak(*os.ProcessState) float64 { return 0 }
