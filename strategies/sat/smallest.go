package sat

import (
	"context"
	"sort"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// Smallest lowers each variable of a witness as far as it goes, and then fixes it.
func (s *solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	defer s.engine.PopAll()
	if found, err := s.start(ctx, r.Clues); !found {
		return nil, false, err
	}
	for v := range s.Vars {
		if s.engine.IsTrue(s.agrees(v)) {
			continue
		}
		if err := s.lower(ctx, v); err != nil {
			return nil, false, err
		}
		s.engine.Push(s.agrees(v))
	}
	return s.witness, true, nil
}

// lower leaves a witness in which the variable is as small as the assumptions
// allow. It asks in turn for any smaller value, which ends the search at once if
// there is none, and for one in the lower half, which bounds the rounds.
//
// Invariant: no solution gives the variable a rank below floor.
func (s *solver) lower(ctx context.Context, variable int) error {
	x := &s.Vars[variable]
	floor := sort.Search(s.ranks[variable], func(i int) bool { return !s.engine.IsTrue(x.From(i + 1)) })
	for halve := false; floor < s.ranks[variable]; halve = !halve {
		target := s.ranks[variable] - 1
		if halve {
			target = (floor + target) / 2
		}
		s.engine.Push(x.UpTo(target))
		found, err := s.solve(ctx)
		s.engine.Pop()
		if err != nil {
			return err
		}
		if !found {
			floor = target + 1
		}
	}
	return strategies.Stopped(ctx)
}
