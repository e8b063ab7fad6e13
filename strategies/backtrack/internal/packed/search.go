package packed

import (
	"context"
	"math"

	"github.com/hexagram-cp/hexagram/model"
	"github.com/hexagram-cp/hexagram/strategies"
)

// pollNodes is how many nodes pass between looks at the context.
const pollNodes = 64

// A search holds the states of a depth-first search, and its progress.
type search[L lane] struct {
	*layout
	walker *walker[L]
	fast   propagator[L]
	root   []L   // settled, before any clue; nil if there is no solution
	stack  [][]L // by depth, made on first use
	nodes  uint64

	// The request in hand.
	ctx      context.Context
	err      error
	visit    func(model.Solution) bool // nil when only counting
	found    uint64
	limit    uint64
	solution model.Solution // the latest found
}

func newSearch[L lane](l *layout) *search[L] {
	s := &search[L]{layout: l, walker: newWalker[L](l), solution: make(model.Solution, l.vars)}
	s.fast = s.walker
	if root := make([]L, l.lanes); !l.impossible && s.walker.start(root) {
		s.root = root
	}
	return s
}

func (s *search[L]) meter() strategies.Meter {
	return strategies.Meter{Size: uint64(len(s.value)), SizeUnit: "options", Work: s.nodes, WorkUnit: "nodes", Method: "packed"}
}

// place copies state to the given depth of the stack, and returns the copy.
func (s *search[L]) place(depth int, state []L) []L {
	for depth >= len(s.stack) {
		s.stack = append(s.stack, make([]L, len(state)))
	}
	copy(s.stack[depth], state)
	return s.stack[depth]
}

// begin starts a request, and leaves its settled state at depth 0. It reports
// false if there is nothing to search.
func (s *search[L]) begin(ctx context.Context, clues []model.Clue) bool {
	s.ctx, s.err, s.found = ctx, strategies.Stopped(ctx), 0
	if s.err != nil || s.root == nil {
		return false
	}
	s.nodes++
	state := s.place(0, s.root)
	for i := range clues {
		x := clues[i].Var.Index()
		s.restrict(state, x, L(ranksIn(s.valuesOf(x), &clues[i].Domain)))
	}
	return s.fast.settle(state)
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
		s.visit = visit
		s.explore(0, math.MaxUint64)
	}
	return s.end()
}

func (s *search[L]) count(ctx context.Context, clues []model.Clue, limit uint64) (uint64, error) {
	if limit == 0 {
		limit = math.MaxUint64
	}
	if s.begin(ctx, clues) {
		s.explore(0, limit)
	}
	return s.found, s.end()
}

func (s *search[L]) smallest(ctx context.Context, clues []model.Clue) (model.Solution, bool, error) {
	if !s.begin(ctx, clues) {
		return nil, false, s.end()
	}
	state := s.stack[0]
	s.place(1, state)
	if s.explore(1, 2); s.found == 0 || s.err != nil {
		return nil, false, s.end()
	}
	for x := 0; x < s.vars && s.err == nil; x++ {
		for s.err == nil {
			o := s.optionAt(x, lowest(state[x]))
			if s.value[o] != s.solution[x] {
				trial := s.place(1, state)
				s.fast.choose(trial, o)
				if s.fast.settle(trial) {
					s.explore(1, 1)
				}
			}
			if s.value[o] == s.solution[x] {
				s.fast.choose(state, o)
				s.fast.settle(state)
				break
			}
			s.fast.exclude(state, o)
			s.fast.settle(state)
		}
	}
	return s.solution, s.err == nil, s.end()
}

// explore finds up to limit solutions within the settled state at the given
// depth, which it uses up.
func (s *search[L]) explore(depth int, limit uint64) {
	s.found, s.limit = 0, limit
	s.descend(depth)
}

// descend reports false if the search is to end.
func (s *search[L]) descend(depth int) bool {
	state := s.stack[depth]
	for {
		if s.nodes++; s.nodes%pollNodes == 0 {
			if s.err = strategies.Stopped(s.ctx); s.err != nil {
				return false
			}
		}
		lane := s.fast.narrowest(state)
		if lane < 0 {
			return s.record(state)
		}
		o := s.optionAt(lane, lowest(state[lane]))
		child := s.place(depth+1, state)
		s.fast.choose(child, o)
		if s.fast.settle(child) && !s.descend(depth+1) {
			return false
		}
		s.fast.exclude(state, o)
		if !s.fast.settle(state) {
			return true
		}
	}
}

// record takes note of a solution, and reports whether more are wanted.
func (s *search[L]) record(state []L) bool {
	s.found++
	for x := range s.solution {
		s.solution[x] = s.value[int(s.firstOption[x])+lowest(state[x])]
	}
	if s.visit != nil {
		s.err = strategies.Stopped(s.ctx) // a visit may be slow
		return s.err == nil && s.visit(s.solution)
	}
	return s.found < s.limit
}
