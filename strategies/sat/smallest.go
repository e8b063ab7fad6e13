package sat

import (
	"context"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

func (s *solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	defer s.engine.PopAll()
	if found, err := s.start(ctx, r.Clues); !found {
		return nil, false, err
	}
	done, err := s.dive(ctx)
	if !done && err == nil {
		err = s.tighten(ctx)
	}
	if err != nil {
		return nil, false, err
	}
	return s.witness, true, nil
}

// dive tries assignments in increasing order, so the first solution that it meets
// is the smallest. If it runs out of patience first, it reports false and leaves
// the witness and the assumptions as they were.
func (s *solver) dive(ctx context.Context) (bool, error) {
	w := walk{solver: s, vars: s.all}
	for range patience + len(s.all) {
		w.descend(ctx, s.least)
		if found, err := s.solve(ctx); found || err != nil {
			return found, err
		}
		w.flip(ctx)
	}
	for len(w.path) > 0 {
		w.climb()
	}
	return false, nil
}

// tighten lowers each variable of the witness as far as it goes, and then fixes it.
func (s *solver) tighten(ctx context.Context) error {
	for v := range s.Vars {
		if s.engine.IsTrue(s.agrees(v)) {
			continue
		}
		if err := s.lower(ctx, v); err != nil {
			return err
		}
		s.engine.Push(s.agrees(v))
	}
	return nil
}

// lower leaves a witness in which the variable is as small as the assumptions
// allow. It asks in turn for any smaller value, which ends the search at once if
// there is none, and for one in the lower half, which bounds the rounds.
//
// Invariant: no solution gives the variable a rank below floor.
func (s *solver) lower(ctx context.Context, variable int) error {
	x := &s.Vars[variable]
	floor := s.floor(variable)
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
