package solver

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/hexagram-cp/hexagram/bench/internal/workload"
)

const sudokuCells = 81

func (k *Kit) findQQWing(ctx context.Context) (string, error) { return k.installed(ctx, "qqwing") }

func (k *Kit) runQQWing(ctx context.Context, e Entry, w *workload.Workload) (Run, error) {
	input, err := k.file(w, "sudoku", func() ([]byte, error) { return sudokuLines(w) })
	if err != nil {
		return Run{}, err
	}
	p := process{args: []string{"qqwing", "--one-line"}, stdin: input, limit: e.Limit}
	switch w.Question {
	case workload.Generate:
		p.args = append(p.args, "--generate", strconv.Itoa(len(w.Puzzles)))
	case workload.Any:
		p.args = append(p.args, "--solve")
	case workload.Count, workload.Unique: // to print the solution, it would search a second time
		p.args = append(p.args, "--solve", "--count-solutions", "--nosolution")
	default:
		return Run{}, declined("it does not answer " + string(w.Question))
	}
	sample, out, err := k.measure(ctx, p)
	if err != nil {
		return Run{}, err
	}
	answers, err := parseLines(out, func(line string) (workload.Answer, error) { return qqwingAnswer(line, w.Question) })
	return Run{Sample: sample, Answers: answers}, err
}

func sudokuLines(w *workload.Workload) ([]byte, error) {
	var text []byte
	for _, p := range w.Puzzles {
		if p.Shape.Name != "sudoku:9" {
			return nil, declined("it takes only plain 9×9 sudoku")
		}
		line := bytes.Repeat([]byte{'.'}, sudokuCells)
		for _, c := range p.Clues {
			line[c.Var.Index()] = '0' + byte(c.Domain.Min())
		}
		text = append(append(text, line...), '\n')
	}
	return text, nil
}

func qqwingAnswer(line string, q workload.Question) (workload.Answer, error) {
	var count string
	switch _, err := fmt.Sscanf(line, "There are %s solutions", &count); {
	case line == "Puzzle is not possible.", line == "Puzzle has no solution.", count == "no":
		if !q.Counts() {
			return workload.Answer{}, nil
		}
		return q.Counted("0"), nil
	case line == "The solution to the puzzle is unique.":
		return q.Counted("1"), nil
	case err == nil:
		return q.Counted(count), nil
	case len(line) != sudokuCells:
		return workload.Answer{}, fmt.Errorf("%.60q is not an answer", line)
	}
	a := workload.Answer{Found: true}
	for _, digit := range strings.ReplaceAll(line, ".", "0") {
		a.Values = append(a.Values, int64(digit-'0'))
	}
	return a, nil
}
