package propagate

import (
	"context"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

const (
	// creepingRun is how many cheap improvements in a row suggest that the
	// objective is creeping, and should be made to leap. It doubles each time.
	creepingRun = 16
	// cheapFailures is the most failures that a cheap improvement takes, beside
	// those of backing out of the last solution.
	cheapFailures = 200
)

// Improve finds ever better solutions by branch and bound.
func (s *Solver) Improve(ctx context.Context, r strategies.Request, visit func(model.Solution) bool) error {
	defer s.end()
	if !s.begin(ctx, r, nil) {
		return s.err
	}
	if s.maximize {
		s.greedy = s.objective
	}
	run, patience, last := 0, creepingRun, s.failures
	for s.descendWithRestarts() == solved {
		if run++; s.failures-last > cheapFailures {
			run = 0
		}
		if !s.improved(visit) {
			break
		}
		if run < patience {
			if !s.backtrack() {
				break
			}
		} else if run, patience = 0, 2*patience; !s.leap(visit) {
			break
		}
		last = s.failures
	}
	return s.err
}

// improved reports a solution, demands a better one from now on, and returns
// whether that is wanted.
func (s *Solver) improved(visit func(model.Solution) bool) bool {
	s.bound, s.guide = s.betterBy(s.objective.lo, 1), s.solution
	return visit(s.record()) && s.spend(len(s.vars))
}

// betterBy returns the condition that the objective beats v by gain or more.
func (s *Solver) betterBy(v, gain int64) condition {
	if s.maximize {
		return condition{s.objective, v + gain - 1, above}
	}
	return condition{s.objective, v - gain, atMost}
}

// leap asks for improvements that double in size, but go at most halfway to the
// best value possible, for as long as the answers are cheap. It ends at the
// floor, and reports whether the search should go on.
func (s *Solver) leap(visit func(model.Solution) bool) bool {
	x := s.objective
	for gain := uint64(2); s.restart(); {
		if x.width() < creepingRun {
			return true
		}
		gain = min(gain, x.width()/2)
		c := s.betterBy(x.hi, int64(gain))
		if s.maximize {
			c = s.betterBy(x.lo, int64(gain))
		}
		// The demand is the first decision, so its refutation is kept.
		if !s.try(c) {
			if !s.backtrack() {
				return false
			}
			continue
		}
		switch s.descend(s.failures + cheapFailures) {
		case exhausted:
			return false
		case solved:
			if gain *= 2; !s.improved(visit) {
				return false
			}
		case gaveUp:
			if s.path[0].kind != refuted {
				return s.restart()
			}
		}
	}
	return false
}
