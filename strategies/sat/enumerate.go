package sat

import (
	"context"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
	"github.com/hexagram-cp/hexagram/strategies/sat/internal/cnf"
)

func (s *solver) Enumerate(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	all := make([]int, len(s.Vars))
	for v := range all {
		all[v] = v
	}
	return s.enumerate(ctx, r, all, visit)
}

func (s *solver) EnumerateOver(ctx context.Context, r strategies.Request, over []model.Operand, visit func(model.Solution) bool) error {
	chosen := make([]int, len(over))
	for i, x := range over {
		chosen[i] = x.Index()
	}
	return s.enumerate(ctx, r, chosen, visit)
}

// A branch is one scope on the path from the clues to the current part of the
// search space.
type branch struct {
	position int     // of its variable, among those enumerated
	lit      cnf.Lit // the variable has its value in some visited witness
	flipped  bool    // the scope assumes the negation of lit
}

// enumerate visits one solution for each assignment to vars. It fixes them one by
// one to a witness's values, and then flips the last branch not yet flipped. The
// parts searched are disjoint, so no solution is remembered and no clause added.
func (s *solver) enumerate(ctx context.Context, r strategies.Request, vars []int, visit func(model.Solution) bool) error {
	defer s.engine.PopAll()
	var path []branch
	next := 0 // the variables before this position are decided
	for found, err := s.start(ctx, r.Clues); ; found, err = s.solve(ctx) {
		if err != nil || found && !visit(s.witness) {
			return err
		}
		for ; found && next < len(vars); next++ {
			if l := s.agrees(vars[next]); !s.engine.IsTrue(l) {
				if err := strategies.Stopped(ctx); err != nil {
					return err
				}
				s.engine.Push(l)
				path = append(path, branch{position: next, lit: l})
			}
		}
		if path = s.flip(path); len(path) == 0 {
			return nil
		}
		next = path[len(path)-1].position
	}
}

// flip moves to the next part of the search space, and returns the path to it.
// The path is empty when none is left.
func (s *solver) flip(path []branch) []branch {
	for ; len(path) > 0; path = path[:len(path)-1] {
		s.engine.Pop()
		if last := &path[len(path)-1]; !last.flipped && !s.engine.Refuted() {
			last.flipped = true
			s.engine.Push(last.lit.Not())
			break
		}
	}
	return path
}
