package packed

import (
	"context"
	"math"

	"github.com/hexagram-cp/hexagram/model"
)

// advance is the number of solutions that sweeps are paid for before they find
// any. A sweep fills a batch at every level before it reaches the last.
const advance = 4 * batch

func (s *search[L]) count(ctx context.Context, clues []model.Clue, limit uint64) (uint64, error) {
	if limit == 0 {
		limit = math.MaxUint64
	}
	if s.begin(ctx, clues) {
		s.explore(0, goal{limit: limit})
	}
	return s.found, s.end()
}

// allowSweeps lets sweeps count the rest, for as long as they are faster than the
// search has been, which took the given nodes to find its solutions.
func (s *search[L]) allowSweeps(nodes uint64) {
	if s.sweep == nil {
		s.sweep = &sweep{vector: s.vector, shared: make([]board, s.lanes)}
	}
	w := s.sweep
	w.pace = s.sweepRatio * nodes / s.found
	w.steps, w.credit = 0, advance*w.pace
	s.sweepBits = boardBits
}

// trySweep counts the solutions of a settled state by a sweep, and reports whether
// it did. After one that runs out of credit, only smaller states are tried.
func (s *search[L]) trySweep(state []L) bool {
	open := 0
	for _, live := range state[:s.vars] {
		if isPlural(live) {
			open += size(live)
		}
	}
	w := s.sweep
	if open > s.sweepBits || !load(w, s.layout, state) {
		return false
	}
	before := w.steps
	done := w.run(s.ctx, s.limit-s.found)
	s.nodes += w.steps - before
	if s.poll(); !done {
		s.sweepBits = open * 3 / 4
		w.credit = w.steps + advance*w.pace
		return false
	}
	if w.found > 0 {
		s.found += w.found
		s.relax()
	}
	return true
}
