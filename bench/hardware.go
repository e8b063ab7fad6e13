package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

// hardware describes the machine, as far as its system tells.
func hardware() string {
	return fmt.Sprintf("%s, %d cores, %s/%s", cmp.Or(processor(), "an unknown processor"), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
}

func processor() string {
	switch runtime.GOOS {
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	case "darwin":
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return strings.TrimSpace(string(name))
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return ""
}
