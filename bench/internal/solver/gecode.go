package solver

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/hexagram-cp/hexagram/bench/internal/workload"
)

//go:embed peers/gecode.cpp
var gecodeSource []byte

func (k *Kit) buildGecode(ctx context.Context) (string, error) {
	build := exec.CommandContext(ctx, "g++", "-O2", "-DNDEBUG", "-std=c++17", "-o", k.path("gecode"), "-x", "c++", "-",
		"-lgecodeint", "-lgecodesearch", "-lgecodekernel", "-lgecodesupport")
	build.Stdin = bytes.NewReader(gecodeSource)
	if out, err := build.CombinedOutput(); err != nil {
		cause := cmp.Or(regexp.MustCompile(`(error:|cannot find) .*`).FindString(string(out)), err.Error())
		return "", fmt.Errorf("it needs g++ and libgecode-dev (%s)", cause)
	}
	return k.version(ctx, k.path("gecode"))
}

func (k *Kit) runGecode(ctx context.Context, e Entry, w *workload.Workload) (Run, error) {
	input, err := k.modelFile(w)
	if err != nil {
		return Run{}, err
	}
	args := append([]string{k.path("gecode"), string(w.Question)}, strings.Fields(e.Settings)...)
	return k.transcribe(ctx, process{args: args, stdin: input, limit: e.Limit})
}

// TuneGecode returns the settings with which Gecode's search is quickest. It
// tries each order with each strength under a short limit, which grows until one
// finishes, and then a longer copy distance for the best. If none finishes within
// a quarter of the limit, it returns settings that seldom fail badly.
func (k *Kit) TuneGecode(ctx context.Context, w *workload.Workload, limit time.Duration) string {
	t := tuner{Kit: k, workload: w}
	for t.limit = limit / 64; t.limit <= limit/4 && t.limit > 0 && !t.hopeless; t.limit *= 4 {
		for _, strength := range []string{"val", "dom", "bnd", "full"} {
			for _, order := range []string{"input", "ff", "afc", "afc-split"} {
				t.try(ctx, order+" "+strength+" 1")
			}
		}
		if t.best != "" {
			t.try(ctx, strings.TrimSuffix(t.best, "1")+"8")
			return t.best
		}
	}
	return "afc dom 8"
}

type tuner struct {
	*Kit
	workload *workload.Workload
	limit    time.Duration
	best     string
	search   float64 // the best's time
	hopeless bool    // no setting will help
}

func (t *tuner) try(ctx context.Context, settings string) {
	if t.hopeless {
		return
	}
	r, err := t.Run(ctx, Entry{Name: "gecode", Settings: settings, Limit: t.limit}, t.workload)
	t.hopeless = errors.Is(err, ErrMissing) || errors.Is(err, ErrDeclined) || ctx.Err() != nil
	if err == nil && (t.best == "" || r.Search < t.search) {
		t.best, t.search = settings, r.Search
		t.limit = min(t.limit, time.Duration(3*r.Wall*float64(time.Second))) // a slower setting need not finish
	}
}
