package packed

import (
	"context"
	"math"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// begin starts a request, and leaves its settled state at depth 0. It reports
// false if there is nothing to search.
func (s *search[L]) begin(ctx context.Context, clues []model.Clue) bool {
	s.ctx, s.found, s.struggled = ctx, 0, false
	if !s.poll() || s.root == nil {
		return false
	}
	s.nodes++
	s.considerTable()
	s.relax()
	state := s.place(0, s.root)
	for i := range clues {
		x := clues[i].Var.Index()
		s.restrict(state, x, L(ranksIn(s.valuesOf(x), &clues[i].Domain)))
	}
	return s.fast.settle(state)
}

// poll reports whether the context is still live.
func (s *search[L]) poll() bool {
	s.spent, s.err = 0, strategies.Stopped(s.ctx)
	return s.err == nil
}

// end forgets the request, and returns its error.
func (s *search[L]) end() error {
	s.ctx, s.visit = nil, nil
	return s.err
}

// ranksIn returns a bit for each of the increasing values that is in d.
func ranksIn(values []int64, d *model.Domain) uint64 {
	if rank := uint64(d.Min() - values[0]); d.Min() == d.Max() && rank < uint64(len(values)) && values[rank] == d.Min() {
		return 1 << rank
	}
	var ranks uint64
	for rank, v := range values {
		if d.Contains(v) {
			ranks |= 1 << rank
		}
	}
	return ranks
}

// restrict removes the options of variable x that are not in keep.
func (s *search[L]) restrict(state []L, x int, keep L) {
	if keep &= state[x]; keep != 0 && !isPlural(keep) {
		s.fast.choose(state, s.optionAt(x, lowest(keep)))
		return
	}
	for drop := state[x] &^ keep; drop != 0; drop &= drop - 1 {
		s.fast.exclude(state, s.optionAt(x, lowest(drop)))
	}
}

func (s *search[L]) enumerate(ctx context.Context, clues []model.Clue, visit func(model.Solution) bool) error {
	if s.begin(ctx, clues) {
		s.explore(0, goal{limit: math.MaxUint64, visit: visit})
	}
	return s.end()
}
