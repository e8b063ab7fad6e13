package solver

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hexagram-cp/hexagram/bench/internal/report"
)

// A process is a program to measure. It runs in the kit's folder.
type process struct {
	args    []string
	stdin   string // a file in the folder, or empty
	limit   time.Duration
	threads int   // for a Go program; 0 is one
	exits   []int // the codes besides 0 that mean an answer
}

// measure returns what the process used and what it printed. Its output goes to
// files, so that the benchmark sleeps while it runs.
func (k *Kit) measure(ctx context.Context, p process) (s report.Sample, stdout string, err error) {
	cmd := exec.CommandContext(ctx, k.path("launch"), append([]string{"usage", p.limit.String()}, p.args...)...)
	cmd.Dir, cmd.Env = k.dir, append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cmp.Or(p.threads, 1)), "OPENBLAS_NUM_THREADS=1")
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, time.Second
	if err := k.redirected(cmd, p.stdin); err != nil {
		return s, "", fmt.Errorf("%w: %s", err, k.complaint())
	}
	usage, err := os.ReadFile(k.path("usage"))
	if err != nil {
		return s, "", err
	}
	var exit int
	var late bool
	switch _, err := fmt.Sscan(string(usage), &s.Wall, &s.CPU, &s.Peak, &exit, &late); {
	case err != nil:
		return s, "", err
	case late:
		return s, "", ErrTimedOut
	case exit != 0 && !slices.Contains(p.exits, exit):
		return s, "", fmt.Errorf("exit code %d: %s", exit, k.complaint())
	}
	out, err := os.ReadFile(k.path("stdout"))
	return s, string(out), err
}

// redirected runs the command with files for its standard streams.
func (k *Kit) redirected(cmd *exec.Cmd, input string) error {
	stdout, err := os.Create(k.path("stdout"))
	if err != nil {
		return err
	}
	defer stdout.Close()
	stderr, err := os.Create(k.path("stderr"))
	if err != nil {
		return err
	}
	defer stderr.Close()
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if input != "" {
		stdin, err := os.Open(k.path(input))
		if err != nil {
			return err
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}
	return cmd.Run()
}

// complaint returns the last line that the last process wrote to standard error.
func (k *Kit) complaint() string {
	text, _ := os.ReadFile(k.path("stderr")) // without it, there is just less to say
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return fmt.Sprintf("%.200s", lines[len(lines)-1])
}

// version returns what a program prints about itself.
func (k *Kit) version(ctx context.Context, args ...string) (string, error) {
	_, out, err := k.measure(ctx, process{args: args, limit: time.Minute})
	return strings.TrimSpace(out), err
}

// installed returns the version of a program, if it can be found.
func (k *Kit) installed(ctx context.Context, program string) (string, error) {
	if _, err := exec.LookPath(program); err != nil {
		return "", fmt.Errorf("%s is not on the PATH", program)
	}
	version, err := k.version(ctx, program, "--version")
	return strings.TrimPrefix(version, filepath.Base(program)+" "), err
}
