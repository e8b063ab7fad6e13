package backtrack

import (
	"context"
	"errors"
	"math/big"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/backtrack/internal/packed"
	"github.com/hexagram-cp/hexagram/strategies/backtrack/internal/plan"
	"github.com/hexagram-cp/hexagram/strategies/backtrack/internal/propagate"
)

// A searcher is what the three searches have in common.
type searcher interface {
	strategies.SmallestSolver
	strategies.CountingSolver
	strategies.MeteredSolver
}

// An auto is the solver that chooses a search for each request. It compiles each
// search when it first needs it.
type auto struct {
	model       *model.Model
	packed      *packed.Solver // nil if it declined the model
	plan        *plan.Solver   // nil if it declined, or packed took the model
	propagation *propagate.Solver
	last        searcher
}

func newAuto(ctx context.Context, m *model.Model) (*auto, error) {
	if err := m.Err(); err != nil {
		return nil, err
	}
	a := &auto{model: m.Clone()}
	var err error
	if a.packed, err = packed.Compile(ctx, m); errors.Is(err, strategies.ErrDeclined) {
		a.plan, err = plan.Compile(ctx, m)
	}
	if errors.Is(err, strategies.ErrDeclined) {
		_, err = a.general(ctx)
	}
	return a, err
}

// general returns the search that takes every request.
func (a *auto) general(ctx context.Context) (*propagate.Solver, error) {
	if a.propagation == nil {
		s, err := propagate.Compile(ctx, a.model)
		if err != nil {
			return nil, err
		}
		a.propagation = s
	}
	a.last = a.propagation
	return a.propagation, nil
}

func (a *auto) answer(ctx context.Context, ask func(context.Context, searcher) error) error {
	if a.packed != nil {
		a.last = a.packed
		return ask(ctx, a.packed)
	}
	if a.plan != nil && a.plan.Suited() {
		a.last = a.plan
		if err := ask(ctx, a.plan); !errors.Is(err, strategies.ErrDeclined) {
			return err
		}
	}
	s, err := a.general(ctx)
	if err != nil {
		return err
	}
	return ask(ctx, s)
}

func (a *auto) Enumerate(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	return a.answer(ctx, func(ctx context.Context, s searcher) error { return s.Enumerate(ctx, r, visit) })
}

func (a *auto) Smallest(ctx context.Context, r strategies.Request) (solution model.Solution, found bool, err error) {
	err = a.answer(ctx, func(ctx context.Context, s searcher) (err error) {
		solution, found, err = s.Smallest(ctx, r)
		return err
	})
	return solution, found, err
}

func (a *auto) Count(ctx context.Context, r strategies.Request) (n *big.Int, err error) {
	err = a.answer(ctx, func(ctx context.Context, s searcher) (err error) {
		n, err = s.Count(ctx, r)
		return err
	})
	return n, err
}

func (a *auto) EnumerateOver(ctx context.Context, r strategies.Request, over []model.Operand, visit func(model.Solution) bool) error {
	s, err := a.general(ctx)
	if err != nil {
		return err
	}
	return s.EnumerateOver(ctx, r, over, visit)
}

func (a *auto) Improve(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	s, err := a.general(ctx)
	if err != nil {
		return err
	}
	return s.Improve(ctx, r, visit)
}

// Meter gives the readings of the search last used, with the work of all.
func (a *auto) Meter() strategies.Meter {
	var meter strategies.Meter
	if a.last != nil {
		meter = a.last.Meter()
	}
	if a.packed != nil && a.last != a.packed {
		meter.Work += a.packed.Meter().Work
	}
	if a.plan != nil && a.last != a.plan {
		meter.Work += a.plan.Meter().Work
	}
	if a.propagation != nil && a.last != a.propagation {
		meter.Work += a.propagation.Meter().Work
	}
	return meter
}
