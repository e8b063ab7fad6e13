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

// A sample is a stretch of the search without sweeps.
type sample struct {
	nodes, found uint64 // at its start
	size         uint64 // the solutions that complete it
}

// startSample keeps sweeps off until the search has found that many more solutions.
func (s *search[L]) startSample(size uint64) {
	s.sample, s.sweepBits = sample{s.nodes, s.found, size}, 0
}

// considerSweeps follows each solution that the search finds. The first is left
// out of the sample, since it may have cost far more than the others will.
func (s *search[L]) considerSweeps() {
	switch {
	case s.found == 1 && s.limit > advance:
		s.startSample(s.probeAfter)
	case s.found == 1:
		s.startSample(s.sweepAfter)
	case s.found-s.sample.found == s.sample.size:
		s.allowSweeps()
	}
}

// allowSweeps lets sweeps count the rest, for as long as they are faster than the
// search was in the sample.
func (s *search[L]) allowSweeps() {
	if s.sweep == nil {
		s.sweep = &sweep{vector: s.vector, shared: make([]board, s.lanes)}
	}
	w := s.sweep
	w.pace = s.sweepRatio * (s.nodes - s.sample.nodes) / s.sample.size
	w.steps, w.credit = 0, advance*w.pace
	s.sweepBits = boardBits
}

// trySweep counts the solutions of a settled state by a sweep, and reports whether
// it did. After one that runs out of credit, a short sample is replaced with a full
// one; if it was full, only smaller states are tried.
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
		if s.sample.size < s.sweepAfter {
			s.startSample(s.sweepAfter)
		}
		return false
	}
	if w.found > 0 {
		s.found += w.found
		s.relax()
	}
	return true
}
