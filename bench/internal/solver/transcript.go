package solver

import (
	"context"
	"fmt"
	"strings"

	"github.com/hexagram-cp/hexagram/bench/internal/workload"
)

// transcribe runs a program that times itself. It prints "declined WHY", or else
// "took COMPILE SEARCH" in CPU seconds and then a line for each answer.
func (k *Kit) transcribe(ctx context.Context, p process) (Run, error) {
	sample, out, err := k.measure(ctx, p)
	if err != nil {
		return Run{}, err
	}
	first, rest, _ := strings.Cut(out, "\n")
	if why, ok := strings.CutPrefix(first, "declined "); ok {
		return Run{}, declined(why)
	}
	r := Run{Sample: sample}
	if _, err := fmt.Sscanf(first, "took %g %g", &r.Compile, &r.Search); err != nil {
		return Run{}, fmt.Errorf("its first line is %.60q: %w", first, err)
	}
	r.Answers, err = parseLines(rest, workload.ParseAnswer)
	return r, err
}

// parseLines reads an answer from each line.
func parseLines(text string, parse func(string) (workload.Answer, error)) ([]workload.Answer, error) {
	var answers []workload.Answer
	for line := range strings.Lines(text) {
		a, err := parse(strings.TrimSpace(line))
		if err != nil {
			return nil, err
		}
		answers = append(answers, a)
	}
	return answers, nil
}
