package propagate

import (
	"context"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

const (
	// firstTryFailures is how many failures the search in declaration order is
	// allowed before anything is known of the model.
	firstTryFailures = 4
	// secondTryFailures is how many once solutions are known to be many.
	secondTryFailures = 3000
	// fewSolutions is the most that are simply compared with each other.
	fewSolutions = 3
)

// Smallest returns the lexicographically smallest solution.
func (s *Solver) Smallest(ctx context.Context, r strategies.Request) (model.Solution, bool, error) {
	defer s.end()
	r.Hints = nil
	if !s.begin(ctx, r, nil) || !s.smallest() || s.err != nil {
		return nil, false, s.err
	}
	return s.solution, true, nil
}

// smallest records the smallest solution, and reports whether there is one.
//
// A search in declaration order meets it first. That is quickest on easy models
// and on those with many solutions, but is hopeless on hard ones. The adaptive
// order settles a hard model that has few solutions by finding them all, and any
// other by lowering a witness one variable at a time.
func (s *Solver) smallest() bool {
	if v := s.searchInOrder(firstTryFailures + uint64(len(s.slots)/32)); v != gaveUp {
		return v == solved
	}
	if found, complete := s.compareFew(); complete {
		return found
	}
	return s.searchInOrder(secondTryFailures+s.failures) == solved || s.tighten()
}

// searchInOrder records the smallest solution, unless that takes too many
// failures. It leaves the domains as they were.
func (s *Solver) searchInOrder(allowance uint64) verdict {
	s.openSearch()
	defer s.closeSearch()
	s.inOrder = true
	v := s.descend(s.failures + allowance)
	if s.inOrder = false; v == solved {
		s.record()
	}
	return v
}

// compareFew records the smallest of the first few solutions in the adaptive
// order, and reports whether there are any and whether those are all.
func (s *Solver) compareFew() (found, complete bool) {
	s.openSearch()
	defer s.closeSearch()
	for n, v := 0, s.descendWithRestarts(); v == solved; n, v = n+1, s.descend(forever) {
		if !found || s.precedesRecord() {
			s.record()
		}
		if found = true; n == fewSolutions {
			return true, false
		}
		if !s.backtrack() {
			break
		}
	}
	return found, true
}

// precedesRecord reports whether the present solution is below the recorded one.
func (s *Solver) precedesRecord() bool {
	for _, x := range s.slots {
		if v := s.solution[x.id]; x.lo != v {
			return x.lo < v
		}
	}
	return false
}

// witness looks for a solution that meets c, and records it. It leaves the
// domains as they were.
func (s *Solver) witness(c condition) bool {
	s.openSearch()
	defer s.closeSearch()
	if !s.enter(c) || s.descendWithRestarts() != solved {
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
