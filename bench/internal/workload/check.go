package workload

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hexagram-cp/hexagram/internal/puzzle"
	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/backtrack"
	"github.com/hexagram-cp/hexagram/strategies/dlx"
	"github.com/hexagram-cp/hexagram/verify"
)

// Check returns the first fault in a solver's answers. Where no answer is known,
// the first that passes the evaluator becomes the one that others must give.
func (w *Workload) Check(ctx context.Context, solver string, answers []Answer) error {
	if len(answers) != len(w.Puzzles) {
		return fmt.Errorf("%d answers to %d puzzles", len(answers), len(w.Puzzles))
	}
	if w.Question == Generate {
		return checkGenerated(ctx, w.Puzzles[0].Shape, answers)
	}
	for i, a := range answers {
		if err := w.check(ctx, i, expectation{a, solver}); err != nil {
			return fmt.Errorf("puzzle %d: %w", i+1, err)
		}
	}
	return nil
}

func (w *Workload) check(ctx context.Context, i int, got expectation) error {
	if w.Question.Counts() != (got.Count != "") {
		return fmt.Errorf("%.60q does not answer %q", got.Answer, w.Question)
	}
	if p := w.Puzzles[i]; got.Found {
		if err := evaluate(ctx, p, got.Values); err != nil {
			return err
		}
		got.Values = got.Values[:len(p.Shape.Cells)]
	}
	switch want := w.expected[i]; {
	case want.source == "":
		w.expected[i] = got
	case got.Count != want.Count, got.Found != want.Found, w.Question == Smallest && !slices.Equal(got.Values, want.Values):
		return fmt.Errorf("%.200q, but %s has %.200q", got.Answer, want.source, want.Answer)
	}
	return nil
}

// evaluate checks a solution. The commands leave out helper variables, which are
// then searched for; a session evaluates whatever it finds.
func evaluate(ctx context.Context, p puzzle.Puzzle, values []int64) error {
	m := p.Shape.Model
	if len(values) != len(p.Shape.Cells) || len(values) == len(m.Variables()) {
		return verify.Check(m, values, p.Clues...)
	}
	clues := slices.Clone(p.Clues)
	for i, v := range values {
		clues = append(clues, model.Clue{Var: m.Variables()[i], Domain: model.Values(v)})
	}
	session, err := strategies.Compile(ctx, backtrack.New(), m)
	if err != nil {
		return err
	}
	a, err := Any.Ask(ctx, session, clues)
	if err == nil && !a.Found {
		err = fmt.Errorf("%v is not a solution", values)
	}
	return err
}

// checkGenerated requires different puzzles with one solution each.
func checkGenerated(ctx context.Context, shape *puzzle.Shape, puzzles []Answer) error {
	session, err := strategies.Compile(ctx, dlx.New(), shape.Model)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for i, p := range puzzles {
		if len(p.Values) != len(shape.Cells) {
			return fmt.Errorf("puzzle %d has %d cells, not %d", i+1, len(p.Values), len(shape.Cells))
		}
		switch a, err := Unique.Ask(ctx, session, shape.Clues(p.Values)); {
		case err != nil:
			return err
		case a.Count != "1":
			return fmt.Errorf("puzzle %d does not have exactly one solution", i+1)
		case seen[p.String()]:
			return errors.New("a puzzle is repeated")
		}
		seen[p.String()] = true
	}
	return nil
}
