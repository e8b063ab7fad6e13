package propagate

import (
	"context"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// inOrderFailures is how many failures the search in declaration order is allowed.
const inOrderFailures = 32

// Smallest returns the lexicographically smallest solution.
//
// A search in declaration order meets it first, and is quickest on easy models.
// When that gets stuck, a witness found in the adaptive order is lowered one
// variable at a time.
func (s *Solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	defer s.end()
	r.Hints = nil
	if !s.begin(ctx, r, nil) {
		return nil, false, s.err
	}
	s.inOrder = true
	v := s.descend(inOrderFailures + uint64(len(s.slots)/8))
	s.inOrder = false
	found := v == solved
	if found {
		s.record()
	} else if v == gaveUp && s.restart() {
		s.nogoods = s.nogoods[:0]
		found = s.witness(condition{}) && s.tighten()
	}
	if !found || s.err != nil {
		return nil, false, s.err
	}
	return s.solution, true, nil
}

// witness looks for a solution that meets c, if c is on a variable, and records
// it. It leaves the domains as they were.
func (s *Solver) witness(c condition) bool {
	s.openSearch()
	defer s.closeSearch()
	s.runLength, s.restartAt = firstRestart, s.failures+firstRestart
	if c.x != nil && !s.enter(c) || s.descendWithRestarts() != solved {
		return false
	}
	s.record()
	return true
}

// tighten turns the recorded solution into the smallest. It reports false only
// if the context ends.
//
// Invariant: the recorded solution and the smallest both lie within the domains.
func (s *Solver) tighten() bool {
	for _, x := range s.slots {
		for round := 0; x.lo < s.solution[x.id]; round++ {
			// The least value is likely where solutions are many, and no lower
			// value at all where they are few. Halving bounds the rounds.
			c := condition{x, s.solution[x.id] - 1, atMost}
			if round == 0 {
				c.value = x.lo
			} else if round%2 == 0 {
				c.value = midpoint(x.lo, c.value)
			}
			if !s.witness(c) && !s.enter(c.not()) {
				return false
			}
		}
		if !x.fixed() && !s.enter(condition{x, x.lo, atMost}) {
			return false
		}
	}
	return true
}
