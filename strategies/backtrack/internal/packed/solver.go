// Package packed searches models that have only all-different constraints.
//
// An option is one value of one variable. A state keeps the live options in
// lanes of bits: a lane for each variable, and one for each value of each
// constraint. For x in {1,2}, y in {1,2,3}, z in {1,2}, AllDifferent(x, y, z):
//
//	lane x: x=1 x=2        lane 1: x=1 y=1 z=1
//	lane y: y=1 y=2 y=3    lane 2: x=2 y=2 z=2
//	lane z: z=1 z=2        lane 3: y=3
//
// Options that share a lane are rivals. A variable's lane is required: it must
// keep an option. So are the lanes of a permutation, a constraint with as many
// values as operands. Lane 3 has one option, so y=3 is chosen and its rivals go.
// Choosing x=1 then leaves z=2, and excluding x=1 leaves x=2 and z=1.
package packed

import (
	"context"
	"math/big"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// A Solver answers requests about one model. It ignores hints.
type Solver struct {
	search searcher
}

// A searcher is a search of any lane width.
type searcher interface {
	enumerate(ctx context.Context, clues []model.Clue, visit func(model.Solution) bool) error
	count(ctx context.Context, clues []model.Clue, limit uint64) (uint64, error)
	smallest(ctx context.Context, clues []model.Clue) (model.Solution, bool, error)
	meter() strategies.Meter
}

// Compile prepares to search m. It declines a model that has another kind of
// constraint than all-different, or is too large. The objective is ignored.
func Compile(ctx context.Context, m *model.Model) (*Solver, error) {
	return compileTuned(ctx, m, defaultTuning())
}

func compileTuned(ctx context.Context, m *model.Model, t tuning) (*Solver, error) {
	if err := m.Err(); err != nil {
		return nil, err
	}
	if err := strategies.Stopped(ctx); err != nil {
		return nil, err
	}
	l, err := newLayout(ctx, m)
	if err != nil {
		return nil, err
	}
	switch l.width {
	case 16:
		return &Solver{newSearch[uint16](l, t)}, nil
	case 32:
		return &Solver{newSearch[uint32](l, t)}, nil
	default:
		return &Solver{newSearch[uint64](l, t)}, nil
	}
}

// Enumerate implements [strategies.Solver].
func (s *Solver) Enumerate(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	return s.search.enumerate(ctx, r.Clues, visit)
}

// Smallest implements [strategies.SmallestSolver].
func (s *Solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	return s.search.smallest(ctx, r.Clues)
}

// Count implements [strategies.CountingSolver]. Solutions are counted at most 64
// at a time, so no search lives to overflow a uint64.
func (s *Solver) Count(ctx context.Context, r strategies.Request) (*big.Int, error) {
	n, err := s.search.count(ctx, r.Clues, r.Limit)
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(n), nil
}

// Meter implements [strategies.MeteredSolver].
func (s *Solver) Meter() strategies.Meter { return s.search.meter() }
