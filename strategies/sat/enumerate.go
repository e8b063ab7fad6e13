package sat

import (
	"context"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

func (s *solver) Enumerate(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	return s.enumerate(ctx, r, s.all, visit)
}

func (s *solver) EnumerateOver(ctx context.Context, r strategies.Request, over []model.Operand, visit func(model.Solution) bool) error {
	chosen := make([]int, len(over))
	for i, x := range over {
		chosen[i] = x.Index()
	}
	return s.enumerate(ctx, r, chosen, visit)
}

// enumerate visits one solution for each assignment to vars, by walking the tree
// of those assignments. No solution is remembered and no clause added.
//
// Near a solution there are often more, and diving finds them cheaply. Once that
// has run out of patience, each subtree goes to the engine whole.
func (s *solver) enumerate(ctx context.Context, r strategies.Request, vars []int, visit func(model.Solution) bool) error {
	defer s.engine.PopAll()
	w, deadEnds := walk{solver: s, vars: vars}, 0
	for found, err := s.start(ctx, r.Clues); err == nil; found, err = s.solve(ctx) {
		if deadEnds++; found {
			if !visit(s.witness) {
				return nil
			}
			deadEnds = 0
			w.descend(ctx, s.agrees)
		}
		if !w.flip(ctx) {
			break
		}
		if deadEnds < patience {
			w.descend(ctx, s.least)
		}
	}
	return strategies.Stopped(ctx)
}
